export { readChapters } from './chapters.ts';
export * from './feed.ts';
export { readOpml } from './opml.ts';
export { readFeed } from './read-feed.ts';
