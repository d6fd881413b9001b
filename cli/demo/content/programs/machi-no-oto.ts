import { fuji } from '../../covers/fuji.ts';
import { CREATORS } from '../members.ts';
import type { SampleProgram } from '../types.ts';

export const machiNoOto: SampleProgram = {
  title: 'まちの音さんぽ',
  owner: CREATORS.hanako,
  description:
    'マイクを片手に、小さな町をゆっくり歩く番組です。商店街、銭湯、終電のホーム。' +
    'いつもは聞き流している音に、耳をすませてみませんか。',
  genre: 'Arts',
  language: 'ja',
  sound: { tonic: 64, mode: 'minor', beatsPerMinute: 76, lead: 'koto', backing: 'kalimba' },
  cover: fuji,
  episodes: [
    {
      title: '朝六時、豆腐屋さんの湯気',
      season: 1,
      number: 1,
      release: { daysAgo: 83 },
      notes: `シャッターが並ぶ商店街で、一軒だけ明かりのついたお店を訪ねました。

今回の音：

- 大豆をすりつぶす石臼
- **油揚げ**がふくらむ瞬間
- 最初のお客さんの「おはよう」

[さんぽの地図](https://example.org/machi-no-oto/tofu)`,
    },
    {
      title: '銭湯の富士山と、桶のひびき',
      season: 1,
      number: 2,
      release: { daysAgo: 55 },
      notes: `高い天井に「カコーン」と響くあの音は、どうして懐かしいのでしょう。

開店前の浴場で、三代目のご主人にお話をうかがいました。

> お湯の温度は、音でだいたい分かるんですよ。

[ペンキ絵の写真](https://example.org/machi-no-oto/sento)`,
    },
    {
      title: '雨の日の古本屋',
      season: 1,
      number: 3,
      release: { daysAgo: 29 },
      notes: `トタン屋根の雨音と、ページをめくる音。今回はおしゃべり少なめでお届けします。

1. 軒先の雨どい
2. きしむ階段
3. 店番の猫（**寝息**のみの出演です）`,
    },
    {
      title: '海の見える無人駅で、終電を待つ',
      season: 1,
      number: 4,
      release: { daysAgo: 6 },
      notes: `列車は一時間に一本。夕暮れから終電まで、ホームのベンチで録音しました。

## 聞きどころ

- 波の合間に鳴る、遠くの踏切
- 列車より先に届く**レールの音**

歩いてほしい町がありましたら、[おたより](https://example.org/machi-no-oto/letters)でお知らせください。`,
    },
  ],
};
