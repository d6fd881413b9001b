/** Null is sent as a blank field, which clears the value; undefined is not sent. */
export function toFormData(
  fields: Record<string, string | number | boolean | File | null | undefined>,
) {
  const data = new FormData();
  for (const [name, value] of Object.entries(fields)) {
    if (value !== undefined) data.set(name, value instanceof File ? value : String(value ?? ''));
  }
  return data;
}
