import { CSRF_FIELD } from '../../lib/api/client.ts';

interface Props {
  csrfToken: string;
  fields?: Record<string, string | undefined>;
}

export const HiddenFields = ({ csrfToken, fields }: Props) =>
  Object.entries<string | undefined>({ [CSRF_FIELD]: csrfToken, ...fields }).map(
    ([name, value]) => value && <input key={name} type="hidden" name={name} value={value} />,
  );
