import { transport } from './browser-transport.ts';
import { createApi } from './calls.ts';

export const api = createApi(transport);
