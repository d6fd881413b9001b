import { prepare } from './prepare.ts';
import { answerParent } from './worker-thread.ts';

await answerParent(prepare);
