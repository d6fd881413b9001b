import { atom } from 'nanostores';
import { api } from '../../lib/api/browser.ts';
import { ApiError, messageOf } from '../../lib/api/error.ts';
import { startUpload, type RunningUpload } from '../../lib/upload/index.ts';
import { faultsOf } from '../../lib/forms/faults.ts';
import { titleFrom } from '../episodes/episode-values.ts';
import { byFileName, entryOf, isUnderWay, type Entry } from './entry.ts';

/** Half of the connections that a browser opens to one host, so pages and audio still get through. */
const AT_ONCE = 3;
const UNUSABLE_STATUSES = [415, 422];

export interface Destination {
  program_id: string;
  status: 'draft' | 'published';
}

export const titleOf = ({ typedTitle, tags, file }: Entry) =>
  typedTitle ?? tags.title ?? titleFrom(file.name);

/** Files upload as soon as they are added. Once they have a destination, they are saved in order. */
export function createUploadQueue() {
  const $entries = atom<Entry[]>([]);
  const $destination = atom<Destination | null>(null);
  const running = new Map<string, RunningUpload>();

  const find = (key: string) => $entries.get().find((entry) => entry.key === key);

  function change(key: string, changes: Partial<Entry>) {
    $entries.set($entries.get().map((one) => (one.key === key ? { ...one, ...changes } : one)));
    advance();
  }

  function advance() {
    const entries = $entries.get();
    const sending = entries.filter(({ step }) => step === 'sending');
    const queued = entries.find(({ step }) => step === 'queued');
    if (queued && sending.length < AT_ONCE) return send(queued);

    const destination = $destination.get();
    const next = entries.find(isUnderWay);
    if (!next) $destination.set(null);
    else if (destination && next.step === 'uploaded') void save(next, destination);
  }

  function send({ key, file }: Entry) {
    const report = (changes: Partial<Entry>) => {
      if (running.get(key) === transfer) change(key, changes);
    };
    const transfer = startUpload(file, report);
    running.set(key, transfer);
    transfer.finished.then(
      (upload) => {
        // Once Publish is pressed, a tag would go out without the creator having seen it.
        const tags = $destination.get()?.status === 'published' ? {} : upload.tags;
        report({ step: 'uploaded', upload, tags });
      },
      (error: unknown) => {
        if (running.get(key) !== transfer) return;
        const isUnusable = error instanceof ApiError && UNUSABLE_STATUSES.includes(error.status);
        change(key, { step: 'stopped', fault: messageOf(error), isUnusable });
      },
    );
    change(key, { step: 'sending', sentBytes: 0, isWaiting: false });
  }

  async function save(entry: Entry, destination: Destination) {
    const { key, tags, upload } = entry;
    change(key, { step: 'saving' });
    try {
      const fields = { ...tags, ...destination, title: titleOf(entry), upload_id: upload?.id };
      const episode = await api.episodes.create(fields);
      running.delete(key);
      change(key, { step: 'saved', episode });
    } catch (error) {
      const { fields, message } = faultsOf(error, ['title', 'upload_id']);
      change(key, {
        step: 'stopped',
        upload: fields.upload_id ? undefined : upload,
        fault: fields.upload_id ?? message,
        titleFault: fields.title,
      });
    }
  }

  /** An upload that no episode took would count toward the quota for a day. */
  function discard(key: string) {
    running.get(key)?.cancel();
    running.delete(key);
  }

  function retry(key: string, changes: Partial<Entry> = {}) {
    const step = find(key)?.upload ? 'uploaded' : 'queued';
    change(key, { ...changes, step, fault: undefined, titleFault: undefined });
  }

  return {
    $entries,
    $destination,
    retry,
    add(files: File[]) {
      const added = files.toSorted(byFileName).map(entryOf);
      $entries.set([...$entries.get(), ...added.filter(({ key }) => !find(key))]);
      advance();
    },
    rename(key: string, typedTitle: string) {
      if (!find(key)?.titleFault) return change(key, { typedTitle });
      // Or it would be saved at the first letter.
      $destination.set(null);
      retry(key, { typedTitle });
    },
    cancel(key: string) {
      discard(key);
      change(key, { step: 'stopped' });
    },
    remove(key: string) {
      discard(key);
      $entries.set($entries.get().filter((entry) => entry.key !== key));
      advance();
    },
    saveTo(destination: Destination | null) {
      $destination.set(destination);
      advance();
    },
    close() {
      for (const key of running.keys()) discard(key);
      $entries.set([]);
    },
  };
}

export type UploadQueue = ReturnType<typeof createUploadQueue>;
