/**
 * How one Confdesk asks another whether following it would close a ring. `from` lists the ids of the servers that the
 * question has passed. The answer is `true` if the one asked, or any that it follows, is among them.
 */
export const followChainPath = '/v1/console/server/state/follow-chain';
