import { moon } from '../../covers/moon.ts';
import { CREATORS } from '../members.ts';
import type { SampleProgram } from '../types.ts';
import { harbourLights } from './harbour-lights.ts';

export const harbourNights: SampleProgram = {
  title: 'Harbour Nights',
  owner: CREATORS.otis,
  description:
    "The tunes of all the station's programs, one after another, " +
    'for the hours when nobody is at the microphone.',
  genre: 'Music',
  language: 'en',
  sound: harbourLights.sound,
  cover: moon,
  radio: { isFallback: true },
  episodes: [],
};
