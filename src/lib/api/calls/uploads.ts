import { segment, type Client } from '../client.ts';
import type { Upload } from '../types.ts';

export const uploadsCalls = ({ get, post, delete: remove }: Client) => ({
  formats: async () => (await get<{ data: string[] }>('/uploads/formats')).data,
  sendWhole: (form: FormData, signal: AbortSignal) => post<Upload>('/uploads', form, signal),
  finish: (id: string) => post<Upload>(`/uploads/resumable/${segment(id)}/finish`),
  cancel: (id: string) => remove(`/uploads/${segment(id)}`),
});
