import { resolve } from 'node:path';
import { v7 as newId } from 'uuid';
import * as z from 'zod';
import { readAttachment, storeImage } from '../store/attachments.js';
import { defineTool } from './tool.js';

export const viewImageTool = defineTool({
  name: 'view_image',
  description: 'Look at a PNG, JPEG, GIF or WebP file.',
  input: z.object({ path: z.string() }),
  onlyReads: () => true,
  async run(turn, args) {
    const { blobs, workspace } = turn.session;
    const path = resolve(workspace.root, args.path);
    turn.session.readGuard()(path);
    const image = storeImage(blobs, readAttachment(path), path);
    await turn.completeItem({ type: 'imageView', id: newId(), path });
    return { output: `The image ${args.path} is attached.`, images: [image] };
  },
});
