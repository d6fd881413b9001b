// Pages take these from here, so that a browser fetches one file for them all.
export { default as Comments } from './Comments.tsx';
export { default as MarkButton } from './MarkButton.tsx';
export { default as MarkCount } from './MarkCount.tsx';
