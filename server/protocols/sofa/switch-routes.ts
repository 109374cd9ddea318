/** The switch calls of SOFARegistry 5.4 and 6.x together. */
import type { SettingName, SwitchState } from '../../core/switches/state.ts';
import type { HttpCall, Route } from '../http-route.ts';
import { adminRoute, bodyText, rawBody } from './admin-route.ts';
import { Records, switchKey } from './records.ts';

const setter = (path: string, values: Partial<SwitchState>, needsToken = false): Route =>
  adminRoute('GET', path, ({ core }) => core.switches.set(values), { changesState: true, needsToken });

const upload = (path: string, name: SettingName): Route =>
  adminRoute('POST', path, (call) => new Records(call.core).put(switchKey(name), bodyText(call)), { rawBody });

const storedText = ({ core }: HttpCall, name: SettingName): string | undefined =>
  new Records(core).get(switchKey(name))?.data;

export const switchRoutes: Route[] = [
  // To "open" the stop switch stops pushes, while a pushSwitch that is "open" lets them through.
  setter('/stopPushDataSwitch/open', { stopPush: true }, true),
  setter('/stopPushDataSwitch/close', { stopPush: false }, true),
  upload('/stopPushDataSwitch/grayOpen', 'pushExempt'),
  adminRoute('GET', '/digest/pushSwitch', (call) => {
    const stopPush = storedText(call, 'stopPush');
    return {
      pushSwitch: call.core.switches.state.stopPush ? 'closed' : 'open',
      ...(stopPush === undefined ? { msg: 'OperationStatus is NOTFOUND' } : { stopPush }),
      grayPushSwitch: storedText(call, 'pushExempt'),
    };
  }),

  ...Object.entries({ enable: true, disable: false }).flatMap(([verb, on]) => [
    setter(`/renewSwitch/${verb}`, { renewal: on, expiry: on }),
    setter(`/renewSwitch/session/${verb}`, { renewal: on }),
    setter(`/renewSwitch/data/${verb}`, { expiry: on }),
  ]),
  adminRoute('GET', '/renewSwitch/get', (call) => ({
    enableDataRenewSnapshot: storedText(call, 'renewal') ?? 'null',
    enableDataDatumExpire: storedText(call, 'expiry') ?? 'null',
  })),

  upload('/blacklist/update', 'blacklist'),
];
