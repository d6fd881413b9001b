import { useCallback, useState } from 'react';
import { Icon } from '../Icon.tsx';

/** A picture that has been chosen but not sent. */
export function FilePreview({ file, alt }: { file: File; alt: string }) {
  const [unreadable, setUnreadable] = useState<File>();
  const show = useCallback(
    (image: HTMLImageElement) => {
      image.src = URL.createObjectURL(file);
      return () => URL.revokeObjectURL(image.src);
    },
    [file],
  );
  if (unreadable === file)
    return (
      <span>
        <Icon name="warning" />
      </span>
    );
  return <img ref={show} alt={alt} onError={() => setUnreadable(file)} />;
}
