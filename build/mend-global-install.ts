/**
 * `npm install -g git+…` prepares its temporary clone with a nested `npm install` that inherits `-g`, and so links the
 * clone into the global folder. npm then unpacks through that link and deletes the clone, leaving a dead command.
 * Putting an empty folder back in the link's place, once the nested install is over, lets the unpacking land.
 */
import { existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { root } from './paths.ts';

const { npm_config_global_prefix: prefix, _PACOTE_NO_PREPARE_: insideNestedInstall } = process.env;

// A link that the user made, with `npm link` or `npm install -g .`, points at a folder of another name.
if (prefix && !insideNestedInstall && basename(root).startsWith('git-clone')) {
  const installed = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules/confdesk');
  if (existsSync(installed) && realpathSync(installed) === realpathSync(root)) {
    unlinkSync(installed);
    mkdirSync(installed);
  }
}
