import type { Viewer } from '../../platform/http/route.ts';
import type { Platform } from '../../platform/index.ts';
import type { Concern } from '../schemas.ts';

/** Looks for one kind of thing that needs a member's attention. */
export type Source = (platform: Platform, viewer: Viewer) => Concern[] | Promise<Concern[]>;

/** Further ones appear as these are dealt with. */
export const MAX_OF_A_KIND = 5;
