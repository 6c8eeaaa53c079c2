/* Every checksum against its check value, and every fast way against the definition. */
#include "../../runtime/checksum/crc.h"
#include "harness.h"

#include <string.h>
#include <zlib.h>

/* Of "123456789". Those of the CRCs are published, and the others were worked out in Python. */
static const struct {
    const char *name;
    uint64_t value;
} checks[] = {{"CRC-3/GSM", 0x4},
              {"CRC-3/ROHC", 0x6},
              {"CRC-4/G-704", 0x7},
              {"CRC-4/INTERLAKEN", 0xb},
              {"CRC-5/EPC-C1G2", 0},
              {"CRC-5/G-704", 0x07},
              {"CRC-5/USB", 0x19},
              {"CRC-6/CDMA2000-A", 0x0d},
              {"CRC-6/CDMA2000-B", 0x3b},
              {"CRC-6/DARC", 0x26},
              {"CRC-6/G-704", 0x06},
              {"CRC-6/GSM", 0x13},
              {"CRC-7/MMC", 0x75},
              {"CRC-7/ROHC", 0x53},
              {"CRC-7/UMTS", 0x61},
              {"CRC-8/AUTOSAR", 0xdf},
              {"CRC-8/BLUETOOTH", 0x26},
              {"CRC-8/CDMA2000", 0xda},
              {"CRC-8/DARC", 0x15},
              {"CRC-8/DVB-S2", 0xbc},
              {"CRC-8/GSM-A", 0x37},
              {"CRC-8/GSM-B", 0x94},
              {"CRC-8/HITAG", 0xb4},
              {"CRC-8/I-432-1", 0xa1},
              {"CRC-8/I-CODE", 0x7e},
              {"CRC-8/LTE", 0xea},
              {"CRC-8/MAXIM-DOW", 0xa1},
              {"CRC-8/MIFARE-MAD", 0x99},
              {"CRC-8/NRSC-5", 0xf7},
              {"CRC-8/OPENSAFETY", 0x3e},
              {"CRC-8/ROHC", 0xd0},
              {"CRC-8/SAE-J1850", 0x4b},
              {"CRC-8/SMBUS", 0xf4},
              {"CRC-8/TECH-3250", 0x97},
              {"CRC-8/WCDMA", 0x25},
              {"CRC-10/ATM", 0x199},
              {"CRC-10/CDMA2000", 0x233},
              {"CRC-10/GSM", 0x12a},
              {"CRC-11/FLEXRAY", 0x5a3},
              {"CRC-11/UMTS", 0x061},
              {"CRC-12/CDMA2000", 0xd4d},
              {"CRC-12/DECT", 0xf5b},
              {"CRC-12/GSM", 0xb34},
              {"CRC-13/BBC", 0x04fa},
              {"CRC-14/DARC", 0x082d},
              {"CRC-14/GSM", 0x30ae},
              {"CRC-15/CAN", 0x059e},
              {"CRC-15/MPT1327", 0x2566},
              {"CRC-16/ARC", 0xbb3d},
              {"CRC-16/CDMA2000", 0x4c06},
              {"CRC-16/CMS", 0xaee7},
              {"CRC-16/DDS-110", 0x9ecf},
              {"CRC-16/DECT-R", 0x007e},
              {"CRC-16/DECT-X", 0x007f},
              {"CRC-16/DNP", 0xea82},
              {"CRC-16/EN-13757", 0xc2b7},
              {"CRC-16/GENIBUS", 0xd64e},
              {"CRC-16/GSM", 0xce3c},
              {"CRC-16/IBM-3740", 0x29b1},
              {"CRC-16/IBM-SDLC", 0x906e},
              {"CRC-16/ISO-IEC-14443-3-A", 0xbf05},
              {"CRC-16/KERMIT", 0x2189},
              {"CRC-16/LJ1200", 0xbdf4},
              {"CRC-16/M17", 0x772b},
              {"CRC-16/MAXIM-DOW", 0x44c2},
              {"CRC-16/MCRF4XX", 0x6f91},
              {"CRC-16/MODBUS", 0x4b37},
              {"CRC-16/NRSC-5", 0xa066},
              {"CRC-16/OPENSAFETY-A", 0x5d38},
              {"CRC-16/OPENSAFETY-B", 0x20fe},
              {"CRC-16/PROFIBUS", 0xa819},
              {"CRC-16/RIELLO", 0x63d0},
              {"CRC-16/SPI-FUJITSU", 0xe5cc},
              {"CRC-16/T10-DIF", 0xd0db},
              {"CRC-16/TELEDISK", 0x0fb3},
              {"CRC-16/TMS37157", 0x26b1},
              {"CRC-16/UMTS", 0xfee8},
              {"CRC-16/USB", 0xb4c8},
              {"CRC-16/XMODEM", 0x31c3},
              {"CRC-17/CAN-FD", 0x04f03},
              {"CRC-21/CAN-FD", 0x0ed841},
              {"CRC-24/BLE", 0xc25a56},
              {"CRC-24/FLEXRAY-A", 0x7979bd},
              {"CRC-24/FLEXRAY-B", 0x1f23b8},
              {"CRC-24/INTERLAKEN", 0xb4f3e6},
              {"CRC-24/LTE-A", 0xcde703},
              {"CRC-24/LTE-B", 0x23ef52},
              {"CRC-24/OPENPGP", 0x21cf02},
              {"CRC-24/OS-9", 0x200fa5},
              {"CRC-30/CDMA", 0x04c34abf},
              {"CRC-31/PHILIPS", 0x0ce9e46c},
              {"CRC-32/AIXM", 0x3010bf7f},
              {"CRC-32/AUTOSAR", 0x1697d06a},
              {"CRC-32/BASE91-D", 0x87315576},
              {"CRC-32/BZIP2", 0xfc891918},
              {"CRC-32/CD-ROM-EDC", 0x6ec2edc4},
              {"CRC-32/CKSUM", 0x765e7680},
              {"CRC-32/ISCSI", 0xe3069283},
              {"CRC-32/ISO-HDLC", 0xcbf43926},
              {"CRC-32/JAMCRC", 0x340bc6d9},
              {"CRC-32/MEF", 0xd2c22f51},
              {"CRC-32/MPEG-2", 0x0376e6e7},
              {"CRC-32/OGG", 0x89a1897f},
              {"CRC-32/XFER", 0xbd0be338},
              {"CRC-40/GSM", 0xd4164fc646},
              {"CRC-64/ECMA-182", 0x6c40df5f0b497347},
              {"CRC-64/GO-ISO", 0xb90956c775a41001},
              {"CRC-64/MS", 0x75d4b74f024eceea},
              {"CRC-64/NVME", 0xae8b14860a799888},
              {"CRC-64/REDIS", 0xe9c6d914c4b8d9ca},
              {"CRC-64/WE", 0x62ec59e3f1a4f00a},
              {"CRC-64/XZ", 0x995dc9bbdf1939fa},
              {"adler32", 0x91e01de},
              {"tar", 0x2dd},
              {"truetype-file", 0x1248454e},
              {"fletcher16", 0x1ede},
              {"internet", 0xf62a},
              {"internet-le", 0x2af6},
              {"sum8", 0xdd},
              {"sum8-neg", 0x23},
              {"sum8-not", 0x22},
              {"xor8", 0x31},
              {"sum16", 0x1dd},
              {"sum16-neg", 0xfe23},
              {"sum16-not", 0xfe22},
              {"sum32", 0x1dd},
              {"sum32-neg", 0xfffffe23},
              {"sum32-not", 0xfffffe22},
              {"sum16le", 0xd509},
              {"sum16le-neg", 0x2af7},
              {"sum16le-not", 0x2af6},
              {"xor16le", 0x839},
              {"sum16be", 0x9d4},
              {"sum16be-neg", 0xf62c},
              {"sum16be-not", 0xf62b},
              {"xor16be", 0x3908},
              {"sum32le", 0x6c6a689f},
              {"sum32le-neg", 0x93959761},
              {"sum32le-not", 0x93959760},
              {"xor32le", 0xc04043d},
              {"sum32be", 0x9f686a6c},
              {"sum32be-neg", 0x60979594},
              {"sum32be-not", 0x60979593},
              {"xor32be", 0x3d04040c},
              {"sum64le", 0x383736353433326a},
              {"sum64le-neg", 0xc7c8c9cacbcccd96},
              {"sum64le-not", 0xc7c8c9cacbcccd95},
              {"xor64le", 0x3837363534333208},
              {"sum64be", 0x6a32333435363738},
              {"sum64be-neg", 0x95cdcccbcac9c8c8},
              {"sum64be-not", 0x95cdcccbcac9c8c7},
              {"xor64be", 0x832333435363738}};

TEST(every_checksum_gives_its_check_value) {
    ck_assert_uint_eq(COUNT_OF(checks), bw_checksum_count);
    for (size_t i = 0; i < COUNT_OF(checks); i++) {
        const bw_checksum *algorithm = bw_checksum_find(checks[i].name);
        ck_assert_msg(algorithm && bw_checksum_of(algorithm, "123456789", 9) == checks[i].value,
                      "%s", checks[i].name);
    }
}

TEST(every_name_leads_to_its_own_entry) {
    for (size_t i = 0; i < bw_checksum_count; i++)
        for (const char *rest = bw_checksums[i].names; *rest; rest += *rest == ' ') {
            char name[64] = "";
            const size_t length = strcspn(rest, " ");
            memcpy(name, rest, length);
            ck_assert_msg(bw_checksum_find(name) == &bw_checksums[i].algorithm, "%s", name);
            rest += length;
        }
}

TEST(names_ignore_case_and_punctuation) {
    ck_assert_ptr_eq(bw_checksum_find("crc16_modbus"), bw_checksum_find("CRC-16/MODBUS"));
    ck_assert_ptr_eq(bw_checksum_find("crc32"), bw_checksum_find("CRC-32/ISO-HDLC"));
    ck_assert_ptr_eq(bw_checksum_find("Adler-32"), bw_checksum_find("adler32"));
    ck_assert_ptr_null(bw_checksum_find("CRC-16/MOD"));
    ck_assert_ptr_null(bw_checksum_find("CRC-16/MODBUSX"));
    ck_assert_ptr_null(bw_checksum_find(""));
}

enum { LONG_INPUT = 12001 };

/* Mostly high bytes, which are the ones that overflow a sum. */
static void fill(uint8_t *data) {
    uint32_t seed = 1;
    for (size_t i = 0; i < LONG_INPUT; i++) {
        seed = seed * 1664525 + 1013904223;
        data[i] = i < 3000 ? (uint8_t)(seed >> 24) : 0xff;
    }
}

TEST(ranges_of_any_size_give_what_single_bytes_do) {
    static const size_t sizes[] = {0,  1,  3,  4,   7,   8,   9,   31,   32,   33,
                                   47, 64, 71, 255, 256, 319, 336, 1024, 1087, 6200};
    uint8_t data[LONG_INPUT];
    fill(data);
    for (size_t i = 0; i < bw_checksum_count; i++) {
        const bw_checksum *algorithm = &bw_checksums[i].algorithm;
        const bool is_crc = algorithm->add == bw_add_crc_lsb || algorithm->add == bw_add_crc_msb;
        bw_sum slow = bw_sum_start(algorithm), quick = slow, tabled = slow;
        for (size_t step = 0; step < COUNT_OF(sizes); step++) {
            if (is_crc)
                bw_crc_by_tables(&tabled, data + quick.size, sizes[step]);
            bw_sum_add(&quick, data + quick.size, sizes[step]);
            while (slow.size < quick.size)
                bw_sum_add(&slow, data + slow.size, 1);
            ck_assert_msg(bw_sum_finish(&quick) == bw_sum_finish(&slow) &&
                              (!is_crc || tabled.state == slow.state),
                          "%s, %zu bytes", bw_checksums[i].names, sizes[step]);
        }
    }
}

TEST(long_input_agrees_with_zlib) {
    uint8_t data[LONG_INPUT];
    fill(data);
    ck_assert_uint_eq(bw_checksum_of(bw_checksum_find("crc32"), data, LONG_INPUT),
                      crc32(0, data, LONG_INPUT));
    ck_assert_uint_eq(bw_checksum_of(bw_checksum_find("adler32"), data, LONG_INPUT),
                      adler32(1, data, LONG_INPUT));
}

TEST(a_field_can_be_taken_as_zero) {
    static const bw_checksum internet = BW_INTERNET(16, true);
    static const uint8_t header[] = {0x45, 0,    0,   0x73, 0, 0, 0x40, 0,   0x40, 0x11,
                                     0xb8, 0x61, 192, 168,  0, 1, 192,  168, 0,    199};
    bw_sum sum = bw_sum_start(&internet);
    bw_sum_add(&sum, header, 10);
    bw_sum_add_zeros(&sum, 2);
    bw_sum_add(&sum, header + 12, 8);
    ck_assert_uint_eq(bw_sum_finish(&sum), 0xb861);

    sum = bw_sum_start(bw_checksum_find("crc32"));
    bw_sum_add_zeros(&sum, 32);
    ck_assert_uint_eq(bw_sum_finish(&sum), 0x190a55ad);
}
