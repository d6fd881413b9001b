import { CLOCK, NAME, secondsOf, splitSpeaker, type Fragment } from './fragment.ts';

const TIME = String.raw`(?<time>${CLOCK})`;
const SPEAKER = `(?<speaker>${NAME})`;

/** A bare "10:30" may open a sentence, so it counts only with hours, or alone on its line. */
const OPENINGS = [
  String.raw`[[(]${TIME}[\])]:? ?(?:[-–] )?`,
  String.raw`(?=\d+:\d\d:\d\d|[\d:]+$)${TIME}(?: [-–])?(?: |$)`,
  String.raw`${SPEAKER}:? [[(]${TIME}[\])]:?(?: |$)`,
  String.raw`${SPEAKER}:? ${TIME}$`,
].map((source) => new RegExp(`^${source}`, 'u'));

/** Reads the time and the speaker that a line may open with. Its spaces are single. */
export function readLine(line: string): Fragment {
  const opening = OPENINGS.map((pattern) => pattern.exec(line)).find(Boolean);
  const { time, speaker } = opening?.groups ?? {};
  const text = line.slice(opening?.[0].length);
  return { startSeconds: secondsOf(time), ...(speaker ? { speaker, text } : splitSpeaker(text)) };
}

export function* readPlain(text: string): Generator<Fragment> {
  for (const [written] of text.matchAll(/^.*$/gm)) {
    const line = written.replace(/\s+/g, ' ').trim();
    const fragment = line ? readLine(line) : { text: '' };
    yield { ...fragment, opensParagraph: !line || fragment.startSeconds !== undefined };
  }
}
