/* The one list of named checksums, for the runtime's catalogue and for the generator, which does
 * not link it. The CRCs have the names and parameters of Greg Cook's catalogue of CRC algorithms.
 */
#ifndef BYTEWRIGHT_CHECKSUM_LIST_H
#define BYTEWRIGHT_CHECKSUM_LIST_H

#include <stdbool.h>

/* Calls X(NAMES, BITS, KIND, ...) for each. `KIND(BITS, ...)` initialises a bw_checksum. */
#define BW_EACH_CHECKSUM(X)                                                                        \
    X("CRC-3/GSM", 3, BW_CRC_MSB, 0x3, 0, 0x7)                                                     \
    X("CRC-3/ROHC", 3, BW_CRC_LSB, 0x3, 0x7, 0)                                                    \
    X("CRC-4/G-704 CRC-4/ITU", 4, BW_CRC_LSB, 0x3, 0, 0)                                           \
    X("CRC-4/INTERLAKEN", 4, BW_CRC_MSB, 0x3, 0xf, 0xf)                                            \
    X("CRC-5/EPC-C1G2 CRC-5/EPC", 5, BW_CRC_MSB, 0x09, 0x09, 0)                                    \
    X("CRC-5/G-704 CRC-5/ITU", 5, BW_CRC_LSB, 0x15, 0, 0)                                          \
    X("CRC-5/USB", 5, BW_CRC_LSB, 0x05, 0x1f, 0x1f)                                                \
    X("CRC-6/CDMA2000-A", 6, BW_CRC_MSB, 0x27, 0x3f, 0)                                            \
    X("CRC-6/CDMA2000-B", 6, BW_CRC_MSB, 0x07, 0x3f, 0)                                            \
    X("CRC-6/DARC", 6, BW_CRC_LSB, 0x19, 0, 0)                                                     \
    X("CRC-6/G-704 CRC-6/ITU", 6, BW_CRC_LSB, 0x03, 0, 0)                                          \
    X("CRC-6/GSM", 6, BW_CRC_MSB, 0x2f, 0, 0x3f)                                                   \
    X("CRC-7/MMC CRC-7", 7, BW_CRC_MSB, 0x09, 0, 0)                                                \
    X("CRC-7/ROHC", 7, BW_CRC_LSB, 0x4f, 0x7f, 0)                                                  \
    X("CRC-7/UMTS", 7, BW_CRC_MSB, 0x45, 0, 0)                                                     \
    X("CRC-8/AUTOSAR", 8, BW_CRC_MSB, 0x2f, 0xff, 0xff)                                            \
    X("CRC-8/BLUETOOTH", 8, BW_CRC_LSB, 0xa7, 0, 0)                                                \
    X("CRC-8/CDMA2000", 8, BW_CRC_MSB, 0x9b, 0xff, 0)                                              \
    X("CRC-8/DARC", 8, BW_CRC_LSB, 0x39, 0, 0)                                                     \
    X("CRC-8/DVB-S2", 8, BW_CRC_MSB, 0xd5, 0, 0)                                                   \
    X("CRC-8/GSM-A", 8, BW_CRC_MSB, 0x1d, 0, 0)                                                    \
    X("CRC-8/GSM-B", 8, BW_CRC_MSB, 0x49, 0, 0xff)                                                 \
    X("CRC-8/HITAG", 8, BW_CRC_MSB, 0x1d, 0xff, 0)                                                 \
    X("CRC-8/I-432-1 CRC-8/ITU", 8, BW_CRC_MSB, 0x07, 0, 0x55)                                     \
    X("CRC-8/I-CODE", 8, BW_CRC_MSB, 0x1d, 0xfd, 0)                                                \
    X("CRC-8/LTE", 8, BW_CRC_MSB, 0x9b, 0, 0)                                                      \
    X("CRC-8/MAXIM-DOW CRC-8/MAXIM", 8, BW_CRC_LSB, 0x31, 0, 0)                                    \
    X("CRC-8/MIFARE-MAD", 8, BW_CRC_MSB, 0x1d, 0xc7, 0)                                            \
    X("CRC-8/NRSC-5", 8, BW_CRC_MSB, 0x31, 0xff, 0)                                                \
    X("CRC-8/OPENSAFETY", 8, BW_CRC_MSB, 0x2f, 0, 0)                                               \
    X("CRC-8/ROHC", 8, BW_CRC_LSB, 0x07, 0xff, 0)                                                  \
    X("CRC-8/SAE-J1850", 8, BW_CRC_MSB, 0x1d, 0xff, 0xff)                                          \
    X("CRC-8/SMBUS CRC-8", 8, BW_CRC_MSB, 0x07, 0, 0)                                              \
    X("CRC-8/TECH-3250 CRC-8/AES CRC-8/EBU", 8, BW_CRC_LSB, 0x1d, 0xff, 0)                         \
    X("CRC-8/WCDMA", 8, BW_CRC_LSB, 0x9b, 0, 0)                                                    \
    X("CRC-10/ATM CRC-10 CRC-10/I-610", 10, BW_CRC_MSB, 0x233, 0, 0)                               \
    X("CRC-10/CDMA2000", 10, BW_CRC_MSB, 0x3d9, 0x3ff, 0)                                          \
    X("CRC-10/GSM", 10, BW_CRC_MSB, 0x175, 0, 0x3ff)                                               \
    X("CRC-11/FLEXRAY CRC-11", 11, BW_CRC_MSB, 0x385, 0x01a, 0)                                    \
    X("CRC-11/UMTS", 11, BW_CRC_MSB, 0x307, 0, 0)                                                  \
    X("CRC-12/CDMA2000", 12, BW_CRC_MSB, 0xf13, 0xfff, 0)                                          \
    X("CRC-12/DECT CRC-12-X", 12, BW_CRC_MSB, 0x80f, 0, 0)                                         \
    X("CRC-12/GSM", 12, BW_CRC_MSB, 0xd31, 0, 0xfff)                                               \
    X("CRC-13/BBC", 13, BW_CRC_MSB, 0x1cf5, 0, 0)                                                  \
    X("CRC-14/DARC", 14, BW_CRC_LSB, 0x0805, 0, 0)                                                 \
    X("CRC-14/GSM", 14, BW_CRC_MSB, 0x202d, 0, 0x3fff)                                             \
    X("CRC-15/CAN CRC-15", 15, BW_CRC_MSB, 0x4599, 0, 0)                                           \
    X("CRC-15/MPT1327", 15, BW_CRC_MSB, 0x6815, 0, 0x0001)                                         \
    X("CRC-16/ARC CRC-16 CRC-16/LHA CRC-IBM", 16, BW_CRC_LSB, 0x8005, 0, 0)                        \
    X("CRC-16/CDMA2000", 16, BW_CRC_MSB, 0xc867, 0xffff, 0)                                        \
    X("CRC-16/CMS", 16, BW_CRC_MSB, 0x8005, 0xffff, 0)                                             \
    X("CRC-16/DDS-110", 16, BW_CRC_MSB, 0x8005, 0x800d, 0)                                         \
    X("CRC-16/DECT-R", 16, BW_CRC_MSB, 0x0589, 0, 0x0001)                                          \
    X("CRC-16/DECT-X", 16, BW_CRC_MSB, 0x0589, 0, 0)                                               \
    X("CRC-16/DNP", 16, BW_CRC_LSB, 0x3d65, 0, 0xffff)                                             \
    X("CRC-16/EN-13757", 16, BW_CRC_MSB, 0x3d65, 0, 0xffff)                                        \
    X("CRC-16/GENIBUS CRC-16/DARC CRC-16/EPC CRC-16/EPC-C1G2 CRC-16/I-CODE", 16, BW_CRC_MSB,       \
      0x1021, 0xffff, 0xffff)                                                                      \
    X("CRC-16/GSM", 16, BW_CRC_MSB, 0x1021, 0, 0xffff)                                             \
    X("CRC-16/IBM-3740 CRC-16/AUTOSAR CRC-16/CCITT-FALSE", 16, BW_CRC_MSB, 0x1021, 0xffff, 0)      \
    X("CRC-16/IBM-SDLC CRC-16/ISO-HDLC CRC-16/ISO-IEC-14443-3-B CRC-16/X-25 CRC-B", 16,            \
      BW_CRC_LSB, 0x1021, 0xffff, 0xffff)                                                          \
    X("CRC-16/ISO-IEC-14443-3-A CRC-A", 16, BW_CRC_LSB, 0x1021, 0xc6c6, 0)                         \
    X("CRC-16/KERMIT CRC-16/CCITT CRC-16/CCITT-TRUE CRC-16/V-41-LSB CRC-CCITT", 16, BW_CRC_LSB,    \
      0x1021, 0, 0)                                                                                \
    X("CRC-16/LJ1200", 16, BW_CRC_MSB, 0x6f63, 0, 0)                                               \
    X("CRC-16/M17", 16, BW_CRC_MSB, 0x5935, 0xffff, 0)                                             \
    X("CRC-16/MAXIM-DOW CRC-16/MAXIM", 16, BW_CRC_LSB, 0x8005, 0, 0xffff)                          \
    X("CRC-16/MCRF4XX", 16, BW_CRC_LSB, 0x1021, 0xffff, 0)                                         \
    X("CRC-16/MODBUS", 16, BW_CRC_LSB, 0x8005, 0xffff, 0)                                          \
    X("CRC-16/NRSC-5", 16, BW_CRC_LSB, 0x080b, 0xffff, 0)                                          \
    X("CRC-16/OPENSAFETY-A", 16, BW_CRC_MSB, 0x5935, 0, 0)                                         \
    X("CRC-16/OPENSAFETY-B", 16, BW_CRC_MSB, 0x755b, 0, 0)                                         \
    X("CRC-16/PROFIBUS CRC-16/IEC-61158-2", 16, BW_CRC_MSB, 0x1dcf, 0xffff, 0xffff)                \
    X("CRC-16/RIELLO", 16, BW_CRC_LSB, 0x1021, 0xb2aa, 0)                                          \
    X("CRC-16/SPI-FUJITSU CRC-16/AUG-CCITT", 16, BW_CRC_MSB, 0x1021, 0x1d0f, 0)                    \
    X("CRC-16/T10-DIF", 16, BW_CRC_MSB, 0x8bb7, 0, 0)                                              \
    X("CRC-16/TELEDISK", 16, BW_CRC_MSB, 0xa097, 0, 0)                                             \
    X("CRC-16/TMS37157", 16, BW_CRC_LSB, 0x1021, 0x89ec, 0)                                        \
    X("CRC-16/UMTS CRC-16/BUYPASS CRC-16/VERIFONE", 16, BW_CRC_MSB, 0x8005, 0, 0)                  \
    X("CRC-16/USB", 16, BW_CRC_LSB, 0x8005, 0xffff, 0xffff)                                        \
    X("CRC-16/XMODEM CRC-16/ACORN CRC-16/LTE CRC-16/V-41-MSB", 16, BW_CRC_MSB, 0x1021, 0, 0)       \
    X("CRC-17/CAN-FD", 17, BW_CRC_MSB, 0x1685b, 0, 0)                                              \
    X("CRC-21/CAN-FD", 21, BW_CRC_MSB, 0x102899, 0, 0)                                             \
    X("CRC-24/BLE", 24, BW_CRC_LSB, 0x00065b, 0x555555, 0)                                         \
    X("CRC-24/FLEXRAY-A", 24, BW_CRC_MSB, 0x5d6dcb, 0xfedcba, 0)                                   \
    X("CRC-24/FLEXRAY-B", 24, BW_CRC_MSB, 0x5d6dcb, 0xabcdef, 0)                                   \
    X("CRC-24/INTERLAKEN", 24, BW_CRC_MSB, 0x328b63, 0xffffff, 0xffffff)                           \
    X("CRC-24/LTE-A", 24, BW_CRC_MSB, 0x864cfb, 0, 0)                                              \
    X("CRC-24/LTE-B", 24, BW_CRC_MSB, 0x800063, 0, 0)                                              \
    X("CRC-24/OPENPGP CRC-24", 24, BW_CRC_MSB, 0x864cfb, 0xb704ce, 0)                              \
    X("CRC-24/OS-9", 24, BW_CRC_MSB, 0x800063, 0xffffff, 0xffffff)                                 \
    X("CRC-30/CDMA", 30, BW_CRC_MSB, 0x2030b9c7, 0x3fffffff, 0x3fffffff)                           \
    X("CRC-31/PHILIPS", 31, BW_CRC_MSB, 0x04c11db7, 0x7fffffff, 0x7fffffff)                        \
    X("CRC-32/AIXM CRC-32Q", 32, BW_CRC_MSB, 0x814141ab, 0, 0)                                     \
    X("CRC-32/AUTOSAR", 32, BW_CRC_LSB, 0xf4acfb13, 0xffffffff, 0xffffffff)                        \
    X("CRC-32/BASE91-D CRC-32D", 32, BW_CRC_LSB, 0xa833982b, 0xffffffff, 0xffffffff)               \
    X("CRC-32/BZIP2 CRC-32/AAL5 CRC-32/DECT-B", 32, BW_CRC_MSB, 0x04c11db7, 0xffffffff,            \
      0xffffffff)                                                                                  \
    X("CRC-32/CD-ROM-EDC", 32, BW_CRC_LSB, 0x8001801b, 0, 0)                                       \
    X("CRC-32/CKSUM CRC-32/POSIX", 32, BW_CRC_MSB, 0x04c11db7, 0, 0xffffffff)                      \
    X("CRC-32/ISCSI CRC-32/BASE91-C CRC-32/CASTAGNOLI CRC-32/INTERLAKEN CRC-32C", 32, BW_CRC_LSB,  \
      0x1edc6f41, 0xffffffff, 0xffffffff)                                                          \
    X("CRC-32/ISO-HDLC CRC-32 CRC-32/ADCCP CRC-32/V-42 CRC-32/XZ", 32, BW_CRC_LSB, 0x04c11db7,     \
      0xffffffff, 0xffffffff)                                                                      \
    X("CRC-32/JAMCRC", 32, BW_CRC_LSB, 0x04c11db7, 0xffffffff, 0)                                  \
    X("CRC-32/MEF", 32, BW_CRC_LSB, 0x741b8cd7, 0xffffffff, 0)                                     \
    X("CRC-32/MPEG-2", 32, BW_CRC_MSB, 0x04c11db7, 0xffffffff, 0)                                  \
    X("CRC-32/OGG", 32, BW_CRC_MSB, 0x04c11db7, 0, 0)                                              \
    X("CRC-32/XFER", 32, BW_CRC_MSB, 0x000000af, 0, 0)                                             \
    X("CRC-40/GSM", 40, BW_CRC_MSB, 0x0004820009, 0, 0xffffffffff)                                 \
    X("CRC-64/ECMA-182 CRC-64", 64, BW_CRC_MSB, 0x42f0e1eba9ea3693, 0, 0)                          \
    X("CRC-64/GO-ISO", 64, BW_CRC_LSB, 0x000000000000001b, 0xffffffffffffffff, 0xffffffffffffffff) \
    X("CRC-64/MS", 64, BW_CRC_LSB, 0x259c84cba6426349, 0xffffffffffffffff, 0)                      \
    X("CRC-64/NVME", 64, BW_CRC_LSB, 0xad93d23594c93659, 0xffffffffffffffff, 0xffffffffffffffff)   \
    X("CRC-64/REDIS", 64, BW_CRC_LSB, 0xad93d23594c935a9, 0, 0)                                    \
    X("CRC-64/WE", 64, BW_CRC_MSB, 0x42f0e1eba9ea3693, 0xffffffffffffffff, 0xffffffffffffffff)     \
    X("CRC-64/XZ CRC-64/GO-ECMA", 64, BW_CRC_LSB, 0x42f0e1eba9ea3693, 0xffffffffffffffff,          \
      0xffffffffffffffff)                                                                          \
    X("adler32", 32, BW_FLETCHER, 65521, 1)                                                        \
    X("fletcher16", 16, BW_FLETCHER, 255, 0)                                                       \
    X("internet", 16, BW_INTERNET, true)                                                           \
    X("internet-le", 16, BW_INTERNET, false)                                                       \
    X("sum8", 8, BW_SUM, 1, false, 0)                                                              \
    X("sum8-neg intel-hex", 8, BW_DIFFERENCE, 1, false, 0)                                         \
    X("sum8-not srec", 8, BW_DIFFERENCE, 1, false, UINT64_MAX)                                     \
    X("sum16", 16, BW_SUM, 1, false, 0)                                                            \
    X("sum16-neg", 16, BW_DIFFERENCE, 1, false, 0)                                                 \
    X("sum16-not", 16, BW_DIFFERENCE, 1, false, UINT64_MAX)                                        \
    X("sum32", 32, BW_SUM, 1, false, 0)                                                            \
    X("sum32-neg", 32, BW_DIFFERENCE, 1, false, 0)                                                 \
    X("sum32-not", 32, BW_DIFFERENCE, 1, false, UINT64_MAX)                                        \
    X("sum16le", 16, BW_SUM, 2, false, 0)                                                          \
    X("sum16le-neg", 16, BW_DIFFERENCE, 2, false, 0)                                               \
    X("sum16le-not", 16, BW_DIFFERENCE, 2, false, UINT64_MAX)                                      \
    X("sum16be", 16, BW_SUM, 2, true, 0)                                                           \
    X("sum16be-neg", 16, BW_DIFFERENCE, 2, true, 0)                                                \
    X("sum16be-not", 16, BW_DIFFERENCE, 2, true, UINT64_MAX)                                       \
    X("sum32le", 32, BW_SUM, 4, false, 0)                                                          \
    X("sum32le-neg", 32, BW_DIFFERENCE, 4, false, 0)                                               \
    X("sum32le-not", 32, BW_DIFFERENCE, 4, false, UINT64_MAX)                                      \
    X("sum32be truetype", 32, BW_SUM, 4, true, 0)                                                  \
    X("sum32be-neg", 32, BW_DIFFERENCE, 4, true, 0)                                                \
    X("sum32be-not", 32, BW_DIFFERENCE, 4, true, UINT64_MAX)                                       \
    X("sum64le", 64, BW_SUM, 8, false, 0)                                                          \
    X("sum64le-neg", 64, BW_DIFFERENCE, 8, false, 0)                                               \
    X("sum64le-not", 64, BW_DIFFERENCE, 8, false, UINT64_MAX)                                      \
    X("sum64be", 64, BW_SUM, 8, true, 0)                                                           \
    X("sum64be-neg", 64, BW_DIFFERENCE, 8, true, 0)                                                \
    X("sum64be-not", 64, BW_DIFFERENCE, 8, true, UINT64_MAX)                                       \
    X("tar", 32, BW_SUM, 1, false, 8 * 0x20)                                                       \
    X("truetype-file", 32, BW_DIFFERENCE, 4, true, 0xb1b0afba)                                     \
    X("xor8", 8, BW_XOR, false)                                                                    \
    X("xor16le", 16, BW_XOR, false)                                                                \
    X("xor16be", 16, BW_XOR, true)                                                                 \
    X("xor32le", 32, BW_XOR, false)                                                                \
    X("xor32be", 32, BW_XOR, true)                                                                 \
    X("xor64le", 64, BW_XOR, false)                                                                \
    X("xor64be", 64, BW_XOR, true)

/* Takes the next letter or digit of a name, in lower case; 0 at its end. */
static inline int bw_checksum_letter(const char **name, char end) {
    while (**name && **name != end) {
        const char letter = *(*name)++;
        if (letter >= 'A' && letter <= 'Z')
            return letter - 'A' + 'a';
        if (letter != '-' && letter != '/' && letter != '_' && letter != ' ')
            return letter;
    }
    return 0;
}

/* Whether `name` is among the NAMES of an entry, in any case and with any punctuation. */
static inline bool bw_checksum_is_named(const char *names, const char *name) {
    for (;; names++) {
        const char *rest = name;
        bool same = true;
        for (int letter = 1; letter;) {
            letter = bw_checksum_letter(&names, ' ');
            same = same && letter == bw_checksum_letter(&rest, 0);
        }
        if (same || !*names)
            return same;
    }
}

#endif
