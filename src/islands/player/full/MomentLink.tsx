import { copyText } from '../../../lib/page/snackbar.ts';
import { $positionSeconds } from '../../../lib/player/state.ts';
import { pageOf, type Track } from '../../../lib/player/track.ts';
import { IconButton } from '../IconButton.tsx';

export function MomentLink({ track }: { track: Track }) {
  function copy() {
    const link = `${location.origin}${pageOf(track)}?t=${Math.floor($positionSeconds.get())}`;
    void copyText(link, 'Link to this moment copied');
  }
  return <IconButton icon="link" label="Copy link to this moment" onClick={copy} />;
}
