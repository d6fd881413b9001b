// The built server with a creator and a listener, and the means to kill it and look inside.
import { globSync, rmSync, statSync } from 'node:fs';
import { connect } from 'node:net';
import { join, relative } from 'node:path';
import Sqlite from 'better-sqlite3';
import pLimit from 'p-limit';
import type { TestContext } from 'vitest';
import { bodyOf } from '../../support/api-caller.ts';
import { createProgram } from '../../support/api-content.ts';
import { freePort } from '../../support/free-port.ts';
import { ADMIN, startServer, until } from '../../support/server.ts';
import { temporaryFolder } from '../../support/temporary-folder.ts';

/** These tests mostly wait, for leases to end and for time-outs, so they wait together. */
export const TOGETHER = { concurrent: true, timeout: 150_000 };

/** A start is all computing, so several at once only make each other late. */
const inTurn = pLimit(1);

export const TUS = { 'tus-resumable': '1.0.0' };
export const pieceAt = (offset: number | string) => ({
  ...TUS,
  'upload-offset': String(offset),
  'content-type': 'application/offset+octet-stream',
});

export const multipartHead = (bodyBytes: number) => ({
  headers: { 'content-type': 'multipart/form-data; boundary=cut', 'content-length': bodyBytes },
  opening: '--cut\r\nContent-Disposition: form-data; name="file"; filename="a.mp3"\r\n\r\n',
});

export async function openStation(
  { onTestFinished }: TestContext,
  given: Record<string, string> = {},
  wrapper: string[] = [],
) {
  const dataDir = temporaryFolder('faults');
  const settings = { ...ADMIN, DATA_DIR: dataDir, PORT: String(await freePort()), ...given };
  const start = () => inTurn(() => startServer(settings, [], undefined, wrapper));
  let server = await start();
  onTestFinished(async () => {
    await server.stop('SIGKILL');
    rmSync(dataDir, { recursive: true, force: true, maxRetries: 5 });
  });
  const creator = await server.addMember();

  /** A request on a bare connection, which reads nothing and sends only what it is told to. */
  function begin(line: string, headers: object = {}, port = server.port) {
    const socket = connect(port, '127.0.0.1').on('error', () => undefined);
    onTestFinished(() => void socket.destroy());
    const all = { host: '127.0.0.1', authorization: `Bearer ${creator.token}`, ...headers };
    const lines = Object.entries(all).map(([name, value]) => `${name}: ${value}\r\n`);
    socket.write(`${line} HTTP/1.1\r\n${lines.join('')}\r\n`);
    return socket;
  }

  function filesIn(folder: string, root = dataDir) {
    const path = join(root, folder);
    // Unlike a recursive `readdir`, this passes over a folder that the server removes meanwhile.
    return globSync('**/*', { cwd: path, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => join(parentPath, name))
      .map((file) => ({
        path: file,
        name: relative(path, file),
        size: statSync(file, { throwIfNoEntry: false })?.size ?? 0,
      }));
  }

  /** Runs a statement on the SQLite file, and gives the first column of its rows. */
  function sql(statement: string, ...values: unknown[]) {
    const file = new Sqlite(join(dataDir, 'skywave.db'));
    try {
      const prepared = file.prepare(statement);
      return prepared.reader ? prepared.pluck().all(values) : (prepared.run(values), []);
    } finally {
      file.close();
    }
  }

  return {
    get server() {
      return server;
    },
    settings,
    dataDir,
    creator,
    begin,
    filesIn,
    sql,
    admin: () => server.logIn(ADMIN.ADMIN_EMAIL),
    kill: () => server.stop('SIGKILL'),
    restart: async () => void (server = await start()),

    /** Warnings and errors. */
    complaints: () =>
      (server.output().match(/^\{"level":"(warn|error)".*\}$/gm) ?? [])
        .map((line) => /"msg":"(.*)"\}$/.exec(line)?.[1] ?? line)
        .filter((message) => !message.startsWith('SMTP_URL is not set')),

    async addRadio() {
      const program = await createProgram(creator, { kind: 'radio' });
      return { program, key: bodyOf(await creator.post(`/api/programs/${program.id}/stream-key`)) };
    },

    async announceUpload(sizeBytes: number) {
      const length = { ...TUS, 'upload-length': String(sizeBytes) };
      const answer = await creator.post('/api/uploads/resumable', undefined, length);
      bodyOf(answer);
      return answer.headers.location;
    },

    /** Joins a live stream as the creator, whose browser sends its login along. */
    async listen(programId: string) {
      const headers = { cookie: `auth-token=${creator.token}` };
      const { body } = await until('the stream', async () => {
        const answer = await fetch(`${server.origin}/stream/${programId}`, { headers });
        if (answer.status >= 500) throw new Error(await answer.text());
        return answer.ok && answer;
      });
      let heardBytes = 0;
      const ear = new WritableStream({ write: (chunk) => void (heardBytes += chunk.length) });
      body.pipeTo(ear).catch(() => undefined);
      return {
        /** More than the opening burst, so only a stream that goes on can give it. */
        hearMore(sinceBytes = heardBytes) {
          return until('more live audio', () => heardBytes > Math.max(sinceBytes, 66_000) + 16_000);
        },
      };
    },
  };
}

export type Station = Awaited<ReturnType<typeof openStation>>;
