import type { Feature } from '../platform/http/route.ts';
import { chapterRoutes } from './chapters/index.ts';
import { audioRoutes } from './audio-routes.ts';
import { mediaRoutes } from './media-routes.ts';
import { publishScheduled } from './publishing.ts';
import { routes } from './routes.ts';
import { cutTranscripts, transcriptRoutes } from './transcripts/index.ts';

export const episodes: Feature = {
  name: 'Episodes',
  routes: [...routes, ...mediaRoutes, ...audioRoutes, ...chapterRoutes, ...transcriptRoutes],
  jobs: [publishScheduled, cutTranscripts],
};

export { chaptersDocument, type Chapter } from './chapters/index.ts';
export { fileNameOf, fileUrlOf, listEpisodeFiles, type EpisodeFile } from './files.ts';
export { listEpisodes, listEpisodesBy } from './lists.ts';
export {
  episodesById,
  getEpisode,
  releasedEpisodes,
  requireEditableEpisode,
  requireEpisode,
  visibleEpisodes,
} from './queries.ts';
export { addRecordedEpisode, removeExpiredEpisodes } from './recorded.ts';
export { episodeSchema, type Episode, type Person } from './schemas.ts';
export { deleteEpisode, updateEpisode } from './episodes.ts';
export { readBestFile, type Reading, type Timing } from './transcripts/index.ts';
