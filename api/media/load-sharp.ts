/** On first use, since it takes 11 MB that a process which only serves never needs. */
export const loadSharp = async () => (await import('sharp')).default;
