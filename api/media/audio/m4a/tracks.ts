import { damaged, notAudio, unsupported } from '../unusable-audio-error.ts';
import type { Box } from './boxes.ts';

// Far above any real file, and it keeps a crafted one from filling memory.
const MAX_TRACKS = 256;
const TRACK_ENABLED = 1;

/** The track that players will play. Refuses a movie. */
export function requireSoundTrack(moov: Box): Box {
  const tracks = moov
    .all('trak')
    .take(MAX_TRACKS + 1)
    .toArray();
  if (tracks.length === 0 || tracks.length > MAX_TRACKS) throw damaged();

  const chapterTrackIds = tracks.flatMap(chapterTrackIdsOf);
  const isVideo = (track: Box) =>
    handlerOf(track) === 'vide' && !chapterTrackIds.includes(idOf(track)) && !isCover(moov, track);
  if (tracks.some(isVideo)) {
    throw unsupported('a video', 'Export its sound alone as MP3, M4A or WAV and upload that.');
  }

  const sounds = tracks.filter((track) => handlerOf(track) === 'soun');
  const sound = sounds.find((track) => track.require('tkhd').flags & TRACK_ENABLED) ?? sounds[0];
  if (!sound) throw notAudio('an MP4 with no sound track');
  return sound;
}

/** The track of chapter titles. Beside it there may be one of pictures and one of links. */
export function textChapterTrackOf(moov: Box): Box | undefined {
  const tracks = moov.all('trak').take(MAX_TRACKS).toArray();
  const ids = tracks.flatMap(chapterTrackIdsOf);
  return tracks.find(
    (track) => ['text', 'sbtl'].includes(handlerOf(track) ?? '') && ids.includes(idOf(track)),
  );
}

export function idOf(track: Box): number {
  return fieldAfterDates(track.require('tkhd'));
}

/** A track's id in `tkhd`, or the ticks per second in `mvhd` and `mdhd`. */
export function fieldAfterDates(header: Box): number {
  return header.uint32(header.version === 1 ? 20 : 12);
}

export function sampleTableOf(track: Box): Box {
  return track.require('mdia', 'minf', 'stbl');
}

function handlerOf(track: Box): string | undefined {
  return track.find('mdia', 'hdlr')?.text(8);
}

function chapterTrackIdsOf(track: Box): number[] {
  const list = track.find('tref', 'chap');
  if (!list) return [];
  const length = Math.min(Math.floor((list.end - list.bodyStart) / 4), MAX_TRACKS);
  return Array.from({ length }, (_, index) => list.uint32(index * 4));
}

function isCover(moov: Box, track: Box): boolean {
  // A fragmented movie lists few of its pictures up front, or none.
  if (moov.find('mvex')) return false;
  const pictures = sampleTableOf(track).find('stsz')?.uint32(8);
  return pictures !== undefined && pictures <= 1;
}
