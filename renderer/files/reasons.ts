import { reasonForSystemCode } from '../../server/model/errors.ts';
import { fileReasons, type Reason } from '../../server/model/messages/file-reasons.ts';
import { describeMessage } from '../api/index.ts';
import { defineMessages } from '../i18n/index.ts';

const t = defineMessages('fileReasons', {
  en: fileReasons,
  'zh-CN': {
    'failover-wins': '容灾文件 {path} 生效：SDK 先读它，再请求服务端。',
    'server-wins': '服务端的值生效：没有容灾文件。',
    'server-only': '服务端的值生效：该 SDK 不支持容灾文件。',
    'server-over-empty': '服务端的值生效：该 SDK 会忽略空的容灾文件 {path}。',
    'server-lacks': '应用读不到值：服务端没有此配置，而快照只在服务端不可用时才会使用。',
    'snapshot-wins': '快照 {path} 生效：服务端无响应时，SDK 会回退到它。',
    'no-snapshot': '应用读不到值：没有可回退的快照。',
    'snapshot-unused': '读取失败：服务端不可达时，该 SDK 不会使用快照。',
    'switch-on': '开关 {path} 已打开，{readers} 会从容灾文件读取实例。',

    unreadable: '无法读取（{error}）。',
    'broken-link': '这是一个失效的链接。',
    'link-loop': '这是一个循环链接。',
    special: '这是管道、套接字或设备，不是文件。',
    huge: '文件超过 10 MiB，未读取。',
    binary: '不是 UTF-8 文本：可能是二进制、被截断，或使用了其他编码。',
    'half-written': '文件未写完，或不是 SDK 所需的格式。',
    stray: '没有 SDK 会在此位置读取这个名字的文件。',
    folder: 'SDK 需要的是文件，这里却是文件夹。',
    'folder-stalls': '容灾文件的位置上是文件夹，会卡住 {readers} 的所有监听器。',
    'orphan-key': '这是数据密钥，但没有对应的配置文件。',

    stale: '快照已过期：服务端的值已经不同。',
    deleted: '服务端已没有此配置。',
    'empty-overrides': '文件为空，应用会读到空配置。',
    'empty-ignored': '文件为空，该 SDK 会忽略它。',
    bom: '文件以 BOM 开头，SDK 会把它当作第一个键的一部分。',
    'wrong-namespace': '没有 SDK 会读它：所在目录属于另一个命名空间。',
    'unused-folder': '本机没有 SDK 用过它所在的目录，实际使用的是 {folder}。',
    'extra-extension': 'SDK 读取的是 {dataId}，不带多余的扩展名。',
    'ends-scan': '它的文件名会使 {readers} 停止读取后面的文件。',
    'pretty-printed': 'JSON 没有独占第一行，SDK 会跳过它。',
    'other-charset': '文件不是 UTF-8，元数据中的非 ASCII 字符会显示并被复制为 �。',
    'no-instances': '没有任何实例，SDK 会跳过它。',
    'newer-than-switch': '它在开关之后被修改，运行中的应用尚未加载。请重新打开开关。',
    'switch-garbled': '没有哪一行只写着 1 或 0，开关不会打开。',
    'switch-misplaced': '开关已打开，但不在 {readers} 查找的位置。',

    'read-sees': '新的读取会立即得到这份内容。',
    'read-ignores-empty': '{readers} 会忽略空的容灾文件。',
    'read-returns': '新的读取会重新得到服务端的值。',
    'listener-next-poll': '{readers} 运行中的监听器约 30 秒内收到回调。',
    'listener-never': '{readers} 运行中的监听器不会收到回调，请重启应用。',
    'listener-while-in-sync':
      '{readers} 运行中的监听器 5 秒内收到回调；若文件早于监听器存在，或此后发生过推送或重连，则需重启应用。',
    'listener-on-server-change':
      '{readers} 运行中的监听器只在服务端的值变化时收到回调，随后会不停轮询，直到文件被移除。',
    'listener-resyncs': '只要服务端可用，{readers} 运行中的监听器会在 3 分钟内收到服务端的值。',
    'snapshots-gone': '在下一次成功读取之前，服务端不可用时应用将无值可回退。',
    'other-place': '{readers} 也在 {folder} 保存了此配置，它不受影响。',
    'named-public': '只有应用把命名空间显式设为 public 时，{readers} 才会读取 {folder}。',
    'switch-all': '5 秒内，{readers} 的所有服务都改从容灾文件读取，监听器不会收到回调。',
    'switch-per-service': '5 秒内，{readers} 中有容灾文件的服务改从文件读取，并回调其监听器。',
    'switch-turns-off': '{readers} 会在 5 秒后自行关闭容灾。',
    'switch-beside': '{readers} 的开关文件可能导致 namingLoadCacheAtStart 无法加载缓存。',
    'switch-off': '5 秒内，运行中的应用会重新使用注册中心。',
    'service-emptied': '{service} 没有容灾数据，{readers} 将看不到它的任何实例。',
    garbled: '有缓存文件不是 UTF-8，元数据中的非 ASCII 字符会被复制为 �，请在容灾数据中更正。',
    'data-waits': '打开开关时，应用才会加载它。',
    'data-reloads': '开关已打开并会被重写，运行中的应用 5 秒内加载此变更。',
    'data-lingers': '容灾数据已全部移除；在关闭开关之前，运行中的应用会沿用已加载的数据。',
  },
});

export function reasonText({ code, values }: Reason): string {
  // `error` is the system's code, such as EACCES, which scripts read from `files --json`.
  return values?.error ? t(code, { error: describeMessage(reasonForSystemCode(values.error)) }) : t(code, values);
}
