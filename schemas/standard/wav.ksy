meta:
  id: wav
  title: WAVE audio
  file-extension: wav
  endian: le
  encoding: UTF-8
  -bw-magic: {pos: 8, any-of: [WAVE]}
doc: A RIFF file whose `fmt ` chunk describes the samples in its `data` chunk.
doc-ref: Multimedia Programming Interface and Data Specifications 1.0
seq:
  - {id: magic, contents: RIFF}
  - {id: len, type: u4, -bw-write: chunks._sizeof + 4}
  - {id: form, contents: WAVE}
  - {id: chunks, type: chunk, repeat: eos}
types:
  chunk:
    seq:
      - {id: id, type: str, size: 4}
      - id: len
        type: u4
        -bw-write: body._sizeof
        doc: A program that writes to a pipe gives the samples a length that is far too large.
      - id: body
        size: 'id == "data" and len > _io.size - _io.pos ? _io.size - _io.pos : len'
        type:
          switch-on: id
          cases: {'"fmt "': layout, '"fact"': fact, '"LIST"': list}
      - id: pad
        size: 1
        if: len % 2 == 1 and not (id == "data" and _io.eof)
        doc: Some programs leave it out at the end of the file.
  layout:
    seq:
      - {id: codec, type: u2, enum: codec, -bw-default: pcm}
      - {id: channels, type: u2, -bw-default: 1}
      - {id: sample_rate, type: u4, -bw-default: 44100, doc: In frames a second.}
      - {id: byte_rate, type: u4, if: is_plain, -bw-write: sample_rate * len_frame}
      - {id: len_frame, type: u2, if: is_plain, -bw-write: channels * ((bits + 7) / 8)}
      - {id: mean_byte_rate, type: u4, if: not is_plain}
      - {id: len_block, type: u2, if: not is_plain}
      - {id: bits, type: u2, -bw-default: 16, doc: Of one sample.}
      - {id: extension, size-eos: true, -bw-default: [], doc: 'A length, and what the codec needs.'}
    instances:
      is_plain:
        doc: Whether every frame takes the same bytes.
        value: >-
          codec == codec::pcm or codec == codec::float or codec == codec::a_law or
          codec == codec::mu_law or codec == codec::extensible
  fact:
    seq:
      - id: num_frames
        type: u4
        -bw-write: >-
          _root.chunks.sum(_.id == "data" ? _.body._sizeof : 0) /
          _root.chunks.sum(_.id == "fmt " ? _.body.as<layout>.len_frame : 0)
        -bw-kept-with: '_root.chunks.sum(_.id == "data" ? _.body._sizeof : 0)'
        doc: Compressed frames cannot be counted, so their data has to keep its size.
  list:
    seq:
      - {id: kind, type: str, size: 4, -bw-default: INFO}
      - {id: tags, type: tag, repeat: eos, if: kind == "INFO"}
  tag:
    seq:
      - {id: id, type: str, size: 4, doc: 'INAM is the title, IART the artist, ICMT a comment.'}
      - {id: len, type: u4}
      - {id: value, type: text, size: len, -bw-inline: true}
      - {id: pad, size: len % 2}
  text:
    seq:
      - {id: text, type: strz, eos-error: false}
enums:
  codec: {1: pcm, 2: ms_adpcm, 3: float, 6: a_law, 7: mu_law, 0x11: ima_adpcm, 0x31: gsm, 0x55: mp3,
          0xfffe: extensible}
