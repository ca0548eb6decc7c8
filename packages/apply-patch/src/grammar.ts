/** The patch format in Lark, for models whose output can be constrained. The parser accepts more than this. */
export const patchGrammar: string = String.raw`start: "*** Begin Patch" NL file+ "*** End Patch" NL?
file: add | delete | update
add: "*** Add File: " TEXT NL ("+" TEXT? NL)*
delete: "*** Delete File: " TEXT NL
update: "*** Update File: " TEXT NL (move edits? | edits)
move: "*** Move to: " TEXT NL
edits: (heading | line)+ ("*** End of File" NL)?
heading: ("@@" | "@@ " TEXT) NL
line: (" " | "-" | "+") TEXT? NL
TEXT: /[^\n]+/
NL: "\n"
`;
