// The entry of every npm script. The launcher runs on Node 20 and before anything is installed,
// so its files import nothing but Node and each other.
import { openProject } from './project.mjs';
import { LaunchError, reportFailure } from './report.mjs';
import { TASKS } from './tasks.mjs';

const [name = '', ...args] = process.argv.slice(2);

try {
  const task = Object.hasOwn(TASKS, name) ? TASKS[name] : undefined;
  if (!task) throw new LaunchError(`Name one of these tasks: ${Object.keys(TASKS).join(', ')}.`, 2);
  await task(await openProject(), args);
} catch (error) {
  reportFailure(error);
}
