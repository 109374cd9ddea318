/** Runs in a network namespace, and makes there the connections that the test asks for. */
import { connect } from 'node:net';

process.on('disconnect', () => process.exit());
process.on('message', (target, listener) => {
  if (listener) {
    listener.on('connection', (near) => {
      const far = connect({ ...target, noDelay: true });
      near.setNoDelay().pipe(far).pipe(near);
      far.on('error', () => near.destroy());
      near.on('error', () => far.destroy());
    });
    process.send('relaying');
    return;
  }
  const socket = connect(target, () => process.send('open', () => socket.destroy()));
  socket.on('error', (error) => process.send(error.code));
});
process.send('ready');
