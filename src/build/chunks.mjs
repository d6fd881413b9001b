// Left alone, the bundler makes a file of every shared module. Each file costs half a kilobyte of
// headers and often a round trip, so what listeners load comes in a few. A group takes along what
// its modules import, unless an earlier group has it.

/** @type {Record<string, RegExp>} */
const GROUPS = {
  // What every page runs.
  listener:
    /src\/lib\/(player\/index|refresh|theme\/store|data-saver\/switch|page\/(?!index|keep-place))|astro\b.*transitions/,
  // What embedded players share with the app.
  playback: /src\/lib\/(analytics\/progress|player\/(media-session|troubles))/,
  api: /src\/lib\/api\/listener/,
  // All of the app but the file that starts it.
  'app-parts':
    /src\/lib\/(app\/(?!index|offline-page|install-panel|install\.css)|(downloads|listening|push)\/index|data-saver\/follow|player\/steps|notifications\/bell)/,
  react: /node_modules\/(react|react-dom|@(astrojs|nanostores)\/react)\/|src\/islands\/Svg/,
  islands: /src\/islands\/(community\/|player\/Player)/,
};

export const chunkGroups = Object.entries(GROUPS).map(([name, pattern]) => ({
  name,
  /** @param {string} id */
  test: (id) => pattern.test(id.replaceAll('\\', '/')),
}));
