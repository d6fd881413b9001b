// Chapters and transcripts, by the title of their episode.
interface Spoken {
  chapters: [seconds: number, title: string, url?: string][];
  lines: [seconds: number, speaker: string, text: string][];
}

export const SPOKEN: Partial<Record<string, Spoken>> = {
  'The Last Keeper of Gannet Rock': {
    chapters: [
      [0, 'Up the tower'],
      [9, 'The late supply boat'],
      [18, 'Locking the door', 'https://example.org/harbour-lights/gannet-rock'],
    ],
    lines: [
      [0, 'Mara', 'We are on step ninety, and only one of us is out of breath.'],
      [4, 'The keeper', 'You learn to climb on the outside, where the treads are wide.'],
      [9, 'Mara', 'Tell me about the winter the boat did not come.'],
      [13, 'The keeper', 'Nineteen days. We finished on porridge and one jar of marmalade.'],
      [18, 'Mara', 'And what did you take when you left?'],
      [22, 'The keeper', 'The barometer. I still tap it every morning.'],
    ],
  },
  'The Night the Foghorn Fell Silent': {
    chapters: [
      [0, 'Nobody could sleep'],
      [10, 'Inside the engine room'],
      [20, 'The first blast', 'https://example.org/harbour-lights/foghorn'],
    ],
    lines: [
      [0, 'Mara', 'The fog came in at midnight, and the whole town woke up to the quiet.'],
      [5, 'Ines', 'People rang the harbour office to complain that they could hear nothing.'],
      [10, 'Mara', 'This is the compressor. It is older than anyone who has mended it.'],
      [15, 'Ines', 'The fault was a leather washer, no bigger than a biscuit.'],
      [20, 'Mara', 'Cover your ears. The seagulls have already left.'],
    ],
  },
  'Why Is the Night Dark?': {
    chapters: [
      [0, 'A forest of stars'],
      [12, 'Light that has not arrived'],
    ],
    lines: [
      [0, 'Host', 'Stand in an endless forest, and wherever you look you see a trunk.'],
      [6, 'Guest', 'So in an endless universe, every line of sight should end on a star.'],
      [12, 'Host', 'But the universe has a birthday, and light takes its time.'],
      [19, 'Guest', 'Then the dark between the stars is light that is still on its way.'],
    ],
  },
  雨の日の古本屋: {
    chapters: [
      [0, '軒先の雨音'],
      [12, '店主のおすすめ'],
    ],
    lines: [
      [0, '案内人', '傘をたたんで、引き戸をそっと開けます。'],
      [6, '店主', '雨の日は紙がやわらかくなって、めくる音も変わるんですよ。'],
      [12, '案内人', '今日の一冊を選んでいただけますか。'],
      [18, '店主', 'では、この古い時刻表を。押し花がはさんであります。'],
    ],
  },
};
