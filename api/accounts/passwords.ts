import { hash, verify } from '@node-rs/argon2';

// Argon2id is the library's default; the costs are OWASP's first recommended set.
const COSTS = { memoryCost: 19_456, timeCost: 2, parallelism: 1 };

// Keyboards differ in how they compose accents, and the password must work on all of them.
const normalised = (password: string) => password.normalize('NFKC');

export const hashPassword = (password: string) => hash(normalised(password), COSTS);

/** Takes as long with no account as with one, so that timing does not tell who is a member. */
export async function passwordMatches(passwordHash: string | undefined, password: string) {
  if (passwordHash) return verify(passwordHash, normalised(password));
  await hashPassword(password);
  return false;
}
