import { atom } from 'nanostores';
import { readSaved } from '../device-storage.ts';

export const MEMBER_KEY = 'member';

/** Local storage keys, caches and databases whose names start so are erased with the login. */
export const PRIVATE_PREFIX = 'member:';

/**
 * The id of the member whose private data this device holds. Unlike `$session`, it outlasts pages
 * that carry no session, such as the shell. Between two members it is null while their data goes.
 */
export const $member = atom(readSaved(MEMBER_KEY));
