// Everything of the listening app that can wait for first sound (see ../page/app-loader.ts).
import { startDownloads } from '../downloads/index.ts';
import { startListening } from '../listening/index.ts';
import { startReportingProgress } from '../analytics/progress.ts';
import { followDataSaver } from '../data-saver/follow.ts';
import { watchBell } from '../notifications/bell.ts';
import { startPush } from '../push/index.ts';
import { startMediaSession } from '../player/media-session.ts';
import { startSteps } from '../player/steps.ts';
import { watchForms } from './busy.ts';
import { fitDevice } from './device.ts';
import { watchErrors } from './errors.ts';
import { focusAfterForms } from './form-focus.ts';
import { startInstallPrompt } from './install.ts';
import { startKeyboard } from './keyboard.ts';
import { watchMember } from './member-watch.ts';
import { watchNavigation } from './navigation.ts';
import { startShell } from './shell.ts';
import { startWorker } from './worker.ts';

// First, so that no other part reads what belonged to someone else.
watchMember();
watchForms();
watchErrors();
watchNavigation();
focusAfterForms();
startShell();
fitDevice();
startInstallPrompt();
startWorker();
startListening();
startMediaSession();
startSteps();
followDataSaver();
startDownloads();
startKeyboard();
startReportingProgress();
startPush();
watchBell();
