// The service worker. A request that no part claims, such as a live stream, never passes through it.
import { answerDownloads } from './downloads.ts';
import { keepFiles } from './files.ts';
import { answerPages } from './pages.ts';
import { receivePushes } from './push.ts';
import { precacheShell } from './shell.ts';
import { takeOverAtOnce } from './update.ts';

takeOverAtOnce();
precacheShell();
keepFiles();
answerDownloads();
answerPages();
receivePushes();
