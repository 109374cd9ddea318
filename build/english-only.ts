/** On Node the server's messages are only ever put into English. The console's bundle has both languages. */
import type { Plugin } from 'rolldown';
import { parseAst } from 'rolldown/parseAst';
import { Visitor } from 'rolldown/utils';

export const dropChineseMessages: Plugin = {
  name: 'drop-chinese-messages',
  transform: {
    filter: { id: /server[\\/]model[\\/]messages[\\/]parts[\\/]/ },
    handler(code) {
      let [kept, from] = ['', 0];
      new Visitor({
        Property({ key, value }) {
          if (key.type !== 'Literal' || key.value !== 'zh-CN') return;
          kept += `${code.slice(from, value.start)}''`;
          from = value.end;
        },
      }).visit(parseAst(code, { lang: 'ts' }));
      return kept + code.slice(from);
    },
  },
};
