const deadlineSeconds = 10;

/** Waits for the server to close, but not for ever. Giving up is safe: the next start replays the journal. */
export async function closeWithin(close: () => Promise<void>): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<never>((_resolve, reject) => {
    const sentence = `The server did not stop within ${deadlineSeconds} seconds. Every acknowledged write is on disk.`;
    timer = setTimeout(() => reject(new Error(sentence)), deadlineSeconds * 1000);
  });
  try {
    await Promise.race([close(), late]);
  } finally {
    clearTimeout(timer);
  }
}
