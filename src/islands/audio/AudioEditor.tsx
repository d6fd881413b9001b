import type { AudioProcessing } from '../../lib/api/calls/processing.ts';
import type { Episode } from '../../lib/api/types.ts';
import { StudioProvider } from '../studio/StudioProvider.tsx';
import { AudioStatus } from './AudioStatus.tsx';
import { EditForm } from './EditForm.tsx';
import { Originals } from './Originals.tsx';
import { ReplaceForm } from './ReplaceForm.tsx';
import { useProcessing } from './useProcessing.ts';
import './audio.css';

export default function AudioEditor(props: { episode: Episode; processing: AudioProcessing }) {
  const audio = useProcessing(props);
  const { has_ffmpeg, original, start_seconds, end_seconds, is_levelled } = audio.processing;

  return (
    <StudioProvider>
      <div className="stack audio-editor">
        <AudioStatus {...audio} />
        {has_ffmpeg && (
          <EditForm
            key={[original.id, start_seconds, end_seconds, is_levelled].join()}
            {...audio}
          />
        )}
        <ReplaceForm {...audio} />
        <Originals {...audio} />
      </div>
    </StudioProvider>
  );
}
