import type { Server } from 'node:http';
import type { Type } from 'protobufjs';
import { maxContentBytes } from '../../core/configs/validation.ts';
import { createHttpPort } from '../http-port.ts';
import { header, json, type HttpCall, type Reply, type Route } from '../http-route.ts';
import { decodeJson, toJson } from './codec.ts';
import { answerFailure, Code } from './codes.ts';
import { getMethod, methods, type Method } from './methods.ts';
import type { Answer, FileInfo } from './schema.ts';
import type { Service } from './service.ts';
import { splitTag } from './tags.ts';

const prefixes = ['/v1', '/config/v1'];
/** JSON may spend six bytes on one character. */
const rawBody = { maxBytes: 6 * maxContentBytes + 1024 * 1024 };

export function createPolarisHttp(service: Service): Server {
  return createHttpPort(service.core, {
    routes: prefixes.flatMap((prefix) => methods.map((method) => routeFor(service, prefix, method))),
    identify() {
      throw new Error('A Polaris client is known by its request body, so the service identifies it.');
    },
    answerFailure: (failure) => replyWith(getMethod.response, answerFailure(failure)),
  });
}

function routeFor(service: Service, prefix: string, method: Method): Route {
  const isGet = method === getMethod;
  const verb = isGet ? 'GET' : 'POST';
  const path = `${prefix}/${method.httpName ?? method.grpcName}`;
  const handle = async (call: HttpCall): Promise<Reply> => {
    const answer = await service.serve(method, {
      operation: `${verb} ${path}`,
      address: call.peer.address,
      userAgent: header(call, 'user-agent') ?? '',
      response: call.response,
      decode: () => (isGet ? fileInQuery(call) : decodeJson(method.request, call.body)),
      reset: () => call.request.socket.resetAndDestroy(),
    });
    return replyWith(method.response, answer, header(call, 'request-id'));
  };
  return { method: verb, path, open: true, rawBody, handle };
}

function fileInQuery({ params, request: { url = '' } }: HttpCall): FileInfo {
  // `params` keeps only one of a repeated name.
  const tags = new URLSearchParams(url.slice(url.indexOf('?'))).getAll('tags').map((tag) => splitTag(tag));
  return { namespace: params.raw('namespace'), group: params.raw('group'), fileName: params.raw('fileName'), tags };
}

function replyWith(type: Type, answer: Answer, requestId?: string): Reply {
  const { code, info = '' } = answer;
  const message = info.replace(/[^ -~]/g, '?');
  const headers = [
    ...(code === Code.success ? [] : ['X-Polaris-Code', String(code), 'X-Polaris-Message', message]),
    ...(requestId === undefined ? [] : ['Request-Id', requestId]),
  ];
  return Object.assign(json(toJson(type, answer), Math.floor(code / 1000)), { headers });
}
