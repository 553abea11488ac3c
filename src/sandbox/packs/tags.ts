import { z } from 'zod'
import { CommandError } from '../syntax/command-error.ts'
import { idSchema } from '../syntax/schemas.ts'

export const tagSchema = z.strictObject({
  replace: z.boolean().default(false),
  values: z.array(
    z.union([
      idSchema.transform((id) => ({ id, required: true })),
      z.strictObject({ id: idSchema, required: z.boolean().default(true) }),
    ]),
  ),
})

/** Merges the `files` of each tag in order, and resolves the member ids with `find`. */
export function resolveTags<Member>(
  files: [id: string, file: z.infer<typeof tagSchema>][],
  find: (id: string) => Member | undefined,
): Map<string, Member[]> {
  const tags = new Map<string, Member[]>()
  for (const [tag, { replace, values }] of files) {
    const members = new Set(replace ? [] : tags.get(tag))
    for (const { id, required } of values) {
      const member = find(id)
      if (member) members.add(member)
      else if (required) throw new CommandError(`Couldn't load tag ${tag} as it is missing ${id}`)
    }
    tags.set(tag, [...members])
  }
  return tags
}
