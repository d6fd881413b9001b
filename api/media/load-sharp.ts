/** On first use, since it takes 11 MB that a process which only serves never needs. */
export async function loadSharp() {
  const { default: sharp } = await import('sharp');
  // One core to a picture, which leaves the others to requests.
  sharp.concurrency(1);
  return sharp;
}
