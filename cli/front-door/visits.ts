import { randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import proxyAddress from 'proxy-addr';
import type { Config } from '../../api/platform/config.ts';
import { REQUEST_ID_HEADER, type Visit } from '../../api/platform/http/visit.ts';

const REQUEST_ID = /^[\w.:=-]{8,128}$/;

/** Half a UUID, since it travels with every answer and people read it out. */
const newId = () => randomUUID().slice(19);

/** Says who a request is from, and names it. Only a trusted proxy has a say in either. */
export function createReception({ trustedProxies }: Config) {
  const isTrusted = proxyAddress.compile(trustedProxies);

  return (request: IncomingMessage): Visit & { requestId: string } => {
    const { socket, headers } = request;
    // A socket that has already closed has no address.
    const peer = socket.remoteAddress ?? '';
    if (!isTrusted(peer, 0)) return { clientAddress: peer, requestId: newId(), socket };

    const given = headers[REQUEST_ID_HEADER];
    const requestId = typeof given === 'string' && REQUEST_ID.test(given) ? given : newId();
    return { clientAddress: proxyAddress(request, isTrusted), requestId, socket };
  };
}
