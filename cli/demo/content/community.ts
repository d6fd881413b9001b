import { ADMIN, CREATORS } from './members.ts';
import type { SampleMember } from './types.ts';

const { mara, otis, ines, hanako } = CREATORS;

interface SampleComment {
  by: SampleMember;
  body: string;
  atSeconds?: number;
  replies?: SampleComment[];
}

export const BIOS = new Map([
  [mara, 'A sample member. Collects stories on the quay, mostly before sunrise.'],
  [otis, 'A sample member. Owns too many records, few of them good.'],
  [ines, 'A sample member. Looks up a lot.'],
  [hanako, 'サンプルのメンバーです。まちの音を集めています。'],
]);

export const POSTS = [
  {
    by: ines,
    title: 'Clear skies on Thursday',
    body: "The forecast is kind for once, so Thursday's show comes from the roof.\n\nBring **binoculars** and a coat. We start with the Moon and work outwards.",
  },
  {
    by: mara,
    title: 'Looking for net menders',
    body: 'The next episode is about the net loft. If someone in your family worked there, leave a comment on the latest one and tell us:\n\n- what the room smelled like\n- which songs they sang',
  },
  {
    by: ADMIN,
    title: 'Welcome to the sample station',
    body: 'Every member, program and comment here is made up, and the sound is generated.\n\nSign in to follow a program, pin a comment to a moment, or go on air.',
  },
];

/** By the episode's title. */
export const COMMENTS: Partial<Record<string, SampleComment[]>> = {
  'The Night the Foghorn Fell Silent': [
    {
      by: otis,
      body: 'I had to stop the car for this part.',
      atSeconds: 12,
      replies: [{ by: mara, body: 'Nobody in the room dared to breathe.' }],
    },
    { by: hanako, body: '霧笛の音、もう一度聞きたいです。' },
  ],
  'Why Is the Night Dark?': [
    {
      by: mara,
      body: 'I had never thought to ask, and now I cannot stop.',
      replies: [{ by: ines, body: 'That is how it starts.' }],
    },
  ],
  'One Egg, Five Ways': [{ by: ines, body: 'The third way saved my Tuesday.', atSeconds: 8 }],
};
