import type { Instrument } from './instruments.ts';
import { seededRandom, type Random } from '../random.ts';

const MODES = {
  major: [0, 2, 4, 5, 7, 9, 11],
  minor: [0, 2, 3, 5, 7, 8, 10],
};

/** What all episodes of a program have in common. */
export interface Sound {
  /** The key note, as a MIDI number: 60 is middle C. */
  tonic: number;
  mode: keyof typeof MODES;
  beatsPerMinute: number;
  lead: Instrument;
  backing: Instrument;
}

export interface Note {
  instrument: Instrument;
  pitch: number;
  loudness: number;
  atSeconds: number;
}

/** A note of the melody: its beat in the bar, and its scale steps above the chord's root. */
type Motif = { beat: number; step: number }[];

const BEATS_PER_BAR = 4;
const MIN_SECONDS = 28;
const MAX_SECONDS = 38;

// Chord roots as scale steps. The second and seventh are left out: each is diminished in one mode.
const PROGRESSIONS = [
  [0, 4, -2, 3],
  [0, -2, 3, 4],
  [0, 2, 3, 4],
  [0, 3, -2, 4],
  [0, -2, 2, 3],
  [0, 3, 0, 4],
] as const;
const RHYTHMS = [
  [0, 1, 1.5, 2, 3],
  [0, 1.5, 2, 3],
  [0, 0.5, 1, 2],
  [0, 1, 2, 2.5, 3],
  [0.5, 1, 2, 3.5],
  [0, 2, 3, 3.5],
] as const;
const ARPEGGIOS = [
  [0, 4, 7, 4],
  [0, 2, 4, 7],
  [0, 4, 2, 4],
] as const;

/** Chord notes on the beats and passing notes between them, so that no choice sounds wrong. */
function inventMotif(random: Random): Motif {
  let step: number = random.pick([0, 2, 4]);
  return random.pick(RHYTHMS).map((beat) => {
    const isOnBeat = Number.isInteger(beat);
    const leap = isOnBeat && step % 2 === 0 ? 2 : 1;
    const goesUp = step === 0 || (step < 4 && random.pick([true, false]));
    step += goesUp ? leap : -leap;
    return { beat, step };
  });
}

/** A short piece: a theme, asked and answered over four chords, that comes to rest on the tonic. */
export function compose(sound: Sound, seed: string): Note[] {
  const random = seededRandom(seed);
  const progression = random.pick(PROGRESSIONS);
  const arpeggio = random.pick(ARPEGGIOS);
  const theme = inventMotif(random);
  const beatSeconds = 60 / sound.beatsPerMinute;
  const bars = Math.ceil(random.between(MIN_SECONDS, MAX_SECONDS) / beatSeconds / BEATS_PER_BAR);

  const notes: Note[] = [];
  function play(instrument: Instrument, step: number, beat: number, loudness: number) {
    const semitones = 12 * Math.floor(step / 7) + (MODES[sound.mode].at(step % 7) ?? 0);
    notes.push({
      instrument,
      pitch: sound.tonic + semitones,
      // No player is exact.
      loudness: loudness * random.between(0.8, 1),
      atSeconds: beat * beatSeconds + random.between(0, 0.012),
    });
  }

  for (let bar = 0; bar < bars; bar++) {
    const start = bar * BEATS_PER_BAR;
    const root = progression[bar % progression.length] ?? 0;
    play('bass', root - 14, start, 0.6);
    arpeggio.forEach((step, beat) => play(sound.backing, root + step - 7, start + beat, 0.35));
    const motif = bar % 2 === 0 ? theme : inventMotif(random);
    const takesBreath = bar % 4 === 3;
    for (const { beat, step } of takesBreath ? motif.slice(0, 2) : motif) {
      play(sound.lead, root + step, start + beat, 0.8);
    }
  }

  const end = bars * BEATS_PER_BAR;
  play('bass', -14, end, 0.6);
  [0, 2, 4, 7].forEach((step, index) => play(sound.lead, step, end + index / 8, 0.5));
  return notes;
}
