import { encodeWav } from './wav/encode.ts';
import { answerParent } from './worker-thread.ts';

await answerParent(encodeWav);
