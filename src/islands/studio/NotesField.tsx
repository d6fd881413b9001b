import { Textarea, type TextareaProps } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { useEffect, useState } from 'react';
import { api } from '../../lib/api/browser.ts';
import { messageOf } from '../../lib/api/error.ts';
import { Alert } from './Alert.tsx';
import '../../styles/prose.css';

type Render = (markdown: string) => Promise<string>;

/** The API renders it, so the preview is exactly what listeners will get. */
function Preview({ markdown, render }: { markdown: string; render: Render }) {
  const [settled] = useDebouncedValue(markdown, 300);
  const [preview, setPreview] = useState<{ html?: string; fault?: string }>({});

  useEffect(() => {
    let isCurrent = true;
    void render(settled)
      .then(
        (html) => ({ html }),
        (error: unknown) => ({ fault: messageOf(error) }),
      )
      .then((result) => isCurrent && setPreview(result));
    return () => void (isCurrent = false);
  }, [settled, render]);

  if (preview.fault) return <Alert tone="error">{preview.fault}</Alert>;
  return (
    <section
      className="prose panel"
      aria-label="Preview"
      dir="auto"
      dangerouslySetInnerHTML={{ __html: preview.html ?? '' }}
    />
  );
}

export function NotesField({
  render = api.episodes.previewNotes,
  ...props
}: TextareaProps & { render?: Render }) {
  const [isPreviewing, setPreviewing] = useState(false);
  return (
    <div className="studio-notes">
      <Textarea
        label="Show notes"
        description="Markdown works: **bold**, - lists and [links](https://example.org)."
        dir="auto"
        {...props}
      />
      <button type="button" onClick={() => setPreviewing(!isPreviewing)}>
        {isPreviewing ? 'Hide preview' : 'Preview'}
      </button>
      {isPreviewing && <Preview markdown={String(props.value)} render={render} />}
    </div>
  );
}
