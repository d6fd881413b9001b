import { Textarea, TextInput } from '@mantine/core';
import { api } from '../../lib/api/browser.ts';
import type { User } from '../../lib/api/types.ts';
import { toFormData } from '../../lib/forms/form-data.ts';
import { PictureField, pictureFields, type PictureChoice } from '../studio/PictureField.tsx';
import { StudioForm } from '../studio/StudioForm.tsx';
import { useApiForm } from '../studio/useApiForm.ts';

type ProfileValues = Pick<User, 'name' | 'user_id' | 'bio'> & { avatar: PictureChoice };

export default function ProfileForm({ user }: { user: User }) {
  const { form, submission } = useApiForm<ProfileValues>({
    initialValues: { name: user.name, user_id: user.user_id, bio: user.bio, avatar: 'keep' },
    required: () => ['name', 'user_id'],
    async send({ avatar, ...text }) {
      const picture = pictureFields(avatar, 'avatar');
      const saved = await api.settings.updateProfile(toFormData({ ...text, ...picture }));
      return `/users/${saved.user_id}`;
    },
  });

  return (
    <StudioForm submission={submission} submitLabel="Save changes">
      <PictureField
        label="Avatar"
        isRound
        saved={user.avatar ? { sizes: user.avatar } : undefined}
        description="JPEG, PNG or WebP. It is cut to a circle."
        {...form.getInputProps('avatar')}
      />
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
