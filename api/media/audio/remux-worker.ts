import { remux } from './remux/index.ts';
import { answerParent } from './worker-thread.ts';

await answerParent(remux);
