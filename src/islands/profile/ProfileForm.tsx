import { Textarea, TextInput } from '@mantine/core';
import { api } from '../../lib/api/browser.ts';
import type { User } from '../../lib/api/types.ts';
import { toFormData } from '../../lib/forms/form-data.ts';
import { StudioForm } from '../studio/StudioForm.tsx';
import { useApiForm } from '../studio/useApiForm.ts';
import { AvatarField, type AvatarChoice } from './AvatarField.tsx';

type ProfileValues = Pick<User, 'name' | 'user_id' | 'bio'> & { avatar: AvatarChoice };

export default function ProfileForm({ user }: { user: User }) {
  const { form, submission } = useApiForm<ProfileValues>({
    initialValues: { name: user.name, user_id: user.user_id, bio: user.bio, avatar: 'keep' },
    required: () => ['name', 'user_id'],
    async send({ avatar, ...text }) {
      const picture = avatar instanceof File ? { avatar } : { remove_avatar: avatar === 'remove' };
      const saved = await api.settings.updateProfile(toFormData({ ...text, ...picture }));
      return `/users/${saved.user_id}`;
    },
  });

  return (
    <StudioForm submission={submission} submitLabel="Save changes">
      <AvatarField user={user} {...form.getInputProps('avatar')} />
      <TextInput label="Your name" dir="auto" autoComplete="name" {...form.getInputProps('name')} />
      <TextInput
        label="Handle"
        description="Letters, digits, _ and -. If you change it, links with the old one stop working."
        autoCapitalize="none"
        spellCheck={false}
        {...form.getInputProps('user_id')}
      />
      <Textarea
        label="Bio"
        description="Plain text, up to 500 characters."
        dir="auto"
        {...form.getInputProps('bio')}
      />
    </StudioForm>
  );
}
