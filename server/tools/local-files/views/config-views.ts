import { describeEras, eraOf, streamNameIn, type Era } from '../../../client/layouts/index.ts';
import type { Client } from '../../../core/clients/client.ts';
import type { Core } from '../../../core/index.ts';
import { keyId, type ConfigKey } from '../../../model/config-key.ts';
import { inSlices } from '../../../runtime/slices.ts';
import { verdictOn, type Verdict as ClientVerdict } from '../../inspect/standing.ts';
import { placesFor } from '../edit/targets.ts';
import type { Inventory } from '../inventory.ts';
import type { SdkFile } from '../model.ts';
import { folderLabel, isOfServer, type Place } from '../places.ts';
import { isReadable, overriddenEras, problemsOf, type ServerValues } from '../problems.ts';
import { verdictOf, type Verdict } from '../verdict.ts';
import { viewOf, type FileView } from './file-view.ts';

const maxRows = 1000;
const maxClients = 100;
const maxAppsNamed = 3;
const byName = new Intl.Collator('en', { numeric: true });

export interface ConfigRow extends ConfigKey {
  readonly fileCount: number;
  readonly overridden: boolean;
  readonly misleading: boolean;
}

/** Overridden configs come first and misleading ones next, so that a cut never hides them. */
export async function configRows(
  inventory: Inventory,
  server: ServerValues,
  filter: string,
): Promise<{ total: number; rows: ConfigRow[] }> {
  const needle = filter.trim().toLowerCase();
  const matches: ConfigRow[] = [];
  await inSlices(inventory.configs.values(), ({ key }) => {
    const { namespace, group, dataId } = key;
    if (needle && !`${namespace}/${group}/${dataId}`.toLowerCase().includes(needle)) return;
    const files = inventory.filesOf(key);
    const overridden = files.some((file) => overriddenEras(inventory, file).length > 0);
    const misleading = files.some((file) => problemsOf(inventory, file, server).length > 0);
    matches.push({ namespace, group, dataId, fileCount: files.length, overridden, misleading });
  });
  const rank = ({ overridden, misleading }: ConfigRow): number => (overridden ? 0 : misleading ? 1 : 2);
  const shown = matches.sort((a, b) => rank(a) - rank(b)).slice(0, maxRows);
  return { total: matches.length, rows: shown.sort((a, b) => rank(a) - rank(b) || byName.compare(a.dataId, b.dataId)) };
}

export interface PlaceView {
  readonly id: string;
  readonly folder: string;
  readonly readers: string;
  readonly serverAddr: string | undefined;
  /** The connected apps that keep this config here, each with its SDK version. */
  readonly apps: readonly string[];
  /** What tells it from the others, where its readers and server do not. */
  readonly label: string | undefined;
}

export interface PlaceDetail extends PlaceView {
  readonly files: readonly FileView[];
  /** Absent if no SDK reads this place, or if a file that could decide cannot be read. */
  readonly verdict: Verdict | undefined;
  /** Its apps use another server, whose value we do not know. */
  readonly otherServer: boolean;
  readonly takesFailover: boolean;
}

export interface HeldValue extends ClientVerdict {
  readonly id: string;
  readonly nickname: string;
  readonly sdk: string;
  readonly md5: string;
  /** For a client that is behind, the kind of its SDK's file that has the MD5 that it reported. */
  readonly matches: 'failover' | 'snapshot' | undefined;
  /** A failover file that its SDK version reads instead, after which it stops telling the server what it holds. */
  readonly overridden: boolean;
  readonly at: number;
}

export interface ConfigDetail {
  readonly server: { content: string; md5: string; publishedAt: number; dataKey: string } | null;
  readonly places: readonly PlaceDetail[];
  /** Its files, if there are any, cannot be listed on this system. */
  readonly hasHiddenFiles: boolean;
  readonly clients: readonly HeldValue[];
  /** Where a failover file could go, the likeliest first. */
  readonly targets: readonly PlaceView[];
}

/** An app is named only where it fits a single place, since it does not tell us its folder. */
function placeViewer(
  core: Core,
  key: ConfigKey,
  places: readonly Place[],
  server: ServerValues,
): (place: Place) => PlaceView {
  const ours = places.filter((place) => isOfServer(place, server.ids) !== false);
  const id = keyId(key);
  const apps = core.clients.list().flatMap((client) => {
    const era = client.holdings.has(id) ? eraOfClient(client) : undefined;
    const [place, other] = ours.filter(({ eras }) => era && eras.includes(era));
    const { app, sdk, sdkVersion } = client.identity;
    return place && !other ? { place, name: `${app || client.nickname} (${sdk} ${sdkVersion})` } : [];
  });
  return (place) => {
    const { id, folder, eras, serverAddr } = place;
    const overlaps = (other: Place): boolean =>
      other !== place && other.serverAddr === serverAddr && other.eras.some((era) => eras.includes(era));
    const rivals = places.filter(overlaps);
    const sharesName = rivals.some((other) => folderLabel(other) === folderLabel(place));
    const label = sharesName ? [folder, place.tenant].filter(Boolean).join(' · ') : folderLabel(place);
    return {
      id,
      folder,
      readers: describeEras(eras),
      serverAddr,
      apps: [...new Set(apps.filter((app) => app.place === place).map(({ name }) => name))].slice(0, maxAppsNamed),
      label: rivals.length > 0 || serverAddr === undefined ? label : undefined,
    };
  };
}

/** Polaris's clients name only their language, as Nacos's do, but keep other files. */
const sdkOfClient = ({ identity: { protocol, sdk } }: Client): string =>
  protocol === 'polaris' ? `polaris-${sdk}` : sdk;

function eraOfClient(client: Client): Era | undefined {
  const { sdkVersion, simulatedId } = client.identity;
  const sdk = sdkOfClient(client);
  const isKnown = (sdk === 'java' || sdk === 'go' || sdk === 'python') && /^[1-9]\d*\.\d/.test(sdkVersion);
  // A simulated client has a folder of its own.
  return isKnown && simulatedId === undefined ? eraOf({ sdk, version: sdkVersion }) : undefined;
}

/** Whether this client's SDK keeps its files there. Without a known version, the SDK's name decides. */
function isUsedBy(client: Client, { sdk, eras, erasIfNamed }: Place): boolean {
  const era = eraOfClient(client);
  return era ? eras.includes(era) || erasIfNamed.includes(era) : sdk === sdkOfClient(client);
}

function heldValues(core: Core, inventory: Inventory, key: ConfigKey, serverIds: readonly string[]): HeldValue[] {
  const files = inventory.filesOf(key).filter(({ disabled }) => !disabled);
  const ours = files.filter((file) => isOfServer(inventory.placeOf(file), serverIds) !== false);
  const overridden = new Set(ours.flatMap((file) => overriddenEras(inventory, file)));
  return [...core.clients.listenersOf(key)].slice(0, maxClients).map((holding) => {
    const { client, reportedMd5: md5 = '', reportedAt } = holding;
    const verdict = verdictOn(core, holding);
    const isReported = (file: SdkFile): boolean => file.md5 === md5 && isUsedBy(client, inventory.placeOf(file));
    const file = verdict.standing === 'behind' ? ours.find(isReported) : undefined;
    const era = eraOfClient(client);
    return {
      id: client.id,
      nickname: client.nickname,
      sdk: `${client.identity.sdk} ${client.identity.sdkVersion}`.trim(),
      md5,
      ...verdict,
      matches: file && (file.kind === 'failover' ? 'failover' : 'snapshot'),
      overridden: era !== undefined && overridden.has(era),
      at: reportedAt,
    };
  });
}

export function configDetail(core: Core, inventory: Inventory, server: ServerValues, key: ConfigKey): ConfigDetail {
  const formal = core.serving.get(key)?.formal;
  const files = inventory.filesOf(key);
  const targets = placesFor(inventory, key);
  const latest = (some: readonly SdkFile[]): number => Math.max(...some.map(({ modifiedAt }) => modifiedAt));

  const holding = [...new Set(files.map((file) => inventory.placeOf(file)))];
  const placeView = placeViewer(core, key, [...new Set([...holding, ...targets])], server);
  const places = holding
    .map((place) => ({ place, own: files.filter((file) => inventory.placeOf(file) === place) }))
    .sort((a, b) => latest(b.own) - latest(a.own))
    .map(({ place, own }): PlaceDetail => {
      const usable = own.filter((file) => isReadable(file) && !file.disabled);
      const [failover, snapshot] = ['failover', 'snapshot'].map((kind) => usable.find((file) => file.kind === kind));
      const otherServer = isOfServer(place, server.ids) === false;
      const isUnknown = own.some(({ defect, disabled }) => defect?.code === 'unreadable' && !disabled);
      const era = isUnknown ? undefined : place.eras.at(-1);
      // A snapshot from a server that the folder does not name, of a config that we never had, is another server's.
      const isElsewhere =
        otherServer || (place.serverAddr === undefined && !server.md5sOf(key) && Boolean(snapshot?.size));
      return {
        ...placeView(place),
        files: own.map((file) => viewOf(inventory, file, server)).sort((a, b) => a.kind.localeCompare(b.kind)),
        verdict: era && verdictOf(era, { failover, snapshot }, isElsewhere || formal !== undefined),
        otherServer: isElsewhere,
        takesFailover: targets.includes(place),
      };
    });

  return {
    server: formal
      ? {
          content: core.serving.text(formal),
          md5: formal.md5,
          publishedAt: formal.publishedAt,
          dataKey: formal.encryptedDataKey,
        }
      : null,
    places,
    hasHiddenFiles: streamNameIn(key, process.platform) !== undefined,
    clients: heldValues(core, inventory, key, server.ids),
    targets: targets.map(placeView),
  };
}
