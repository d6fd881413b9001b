import type { Mark, MarkName } from '../../lib/community/marks.ts';
import { toggleMark } from '../../lib/community/store.ts';
import { Icon } from '../ListeningIcon.tsx';
import { HiddenFields } from './HiddenFields.tsx';
import { useMark } from './useMark.ts';

interface Props {
  name: MarkName;
  mark: Mark;
  /** The form's address or, for a guest, that of signing in. */
  target: string;
  /** A guest has none. */
  csrfToken?: string;
}

export default function MarkButton({ name, mark, target, csrfToken }: Props) {
  const shown = useMark(name, mark);
  const { isOn } = shown;
  const isLike = name.startsWith('like');
  const face = isLike
    ? {
        className: 'icon-button like',
        'aria-label': 'Like',
        title: isOn ? 'Take the like back' : 'Like',
        children: <Icon name={isOn ? 'liked' : 'like'} />,
      }
    : {
        className: 'button follow',
        children: (
          <>
            <Icon name={isOn ? 'check' : 'plus'} />
            {isOn ? 'Following' : 'Follow'}
          </>
        ),
      };
  if (!csrfToken) return <a href={target} rel="nofollow" {...face} />;

  return (
    <form
      method="post"
      action={target}
      onSubmit={(event) => {
        event.preventDefault();
        void toggleMark(name, shown);
      }}
    >
      <HiddenFields csrfToken={csrfToken} fields={{ mark: name, on: String(!isOn) }} />
      <button data-on={isOn} aria-pressed={isLike ? isOn : undefined} {...face} />
    </form>
  );
}
