// npm runs `prepare` before it packs and when it installs from a git URL; both need a build. It
// also does after a developer's own install, which should not wait for one or fail with it.
import { ensureBuild } from './build.mjs';
import { isCheckout } from './folders.mjs';
import { openProject, ROOT } from './project.mjs';
import { reportFailure } from './report.mjs';

const { npm_command: command, npm_config_local_prefix: npmRoot } = process.env;
const isOwnInstall = (command === 'install' || command === 'ci') && npmRoot === ROOT;

try {
  if (isCheckout(ROOT) && !isOwnInstall) await ensureBuild(await openProject());
} catch (error) {
  reportFailure(error);
}
