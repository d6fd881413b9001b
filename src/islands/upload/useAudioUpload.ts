import { useEffect, useRef, useState } from 'react';
import { ApiError, messageOf } from '../../lib/api/error.ts';
import { identityOf, startUpload, type RunningUpload } from '../../lib/upload/index.ts';
import type { Progress } from '../../lib/upload/progress.ts';
import type { Upload } from '../../lib/api/types.ts';

export type UploadState =
  | { step: 'empty'; fault?: string }
  | ({ step: 'sending'; file: File } & Progress)
  | { step: 'ready'; file: File; upload: Upload };

const notUploaded = () =>
  new ApiError(422, { errors: { upload_id: ['The upload did not finish. Choose a file.'] } });

export function useAudioUpload(onReady: (upload: Upload) => void) {
  const [state, setState] = useState<UploadState>({ step: 'empty' });
  const running = useRef<RunningUpload>(null);
  const lastFile = useRef('');

  // An upload that no episode took would count toward the quota for a day.
  useEffect(() => () => running.current?.cancel(), []);

  function start(file: File) {
    // A failed upload is kept only for the same file, which then resumes.
    if (identityOf(file) !== lastFile.current) running.current?.cancel();
    lastFile.current = identityOf(file);
    setState({ step: 'sending', file, sentBytes: 0, isWaiting: false });
    const upload = startUpload(file, (progress) => {
      if (running.current === upload) setState({ step: 'sending', file, ...progress });
    });
    running.current = upload;
    upload.finished.then(
      (accepted) => {
        if (running.current !== upload) return;
        setState({ step: 'ready', file, upload: accepted });
        onReady(accepted);
      },
      (error: unknown) => {
        if (running.current === upload)
          setState({ step: 'empty', fault: `${file.name}: ${messageOf(error)}` });
      },
    );
  }

  return {
    state,
    start,
    cancel: () => {
      running.current?.cancel();
      running.current = null;
      setState({ step: 'empty' });
    },
    finished: () =>
      running.current?.finished.catch(() => Promise.reject(notUploaded())) ??
      Promise.reject(notUploaded()),
    /** The episode has the file now, so leaving the page must not cancel it. */
    handOver: () => void (running.current = null),
  };
}
