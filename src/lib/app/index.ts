// Everything of the listening app that can wait for first sound (see ../page/app-loader.ts).
import { startListening } from '../listening/index.ts';
import { watchForms } from './busy.ts';
import { startKeyboard } from './keyboard.ts';
import { watchMember } from './member-watch.ts';
import { startWorker } from './worker.ts';

// First, so that no other part reads what belonged to someone else.
watchMember();
watchForms();
startWorker();
startListening();
startKeyboard();
