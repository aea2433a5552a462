package io.pinotconform.cli.input;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.compress.archivers.tar.TarFile;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.io.input.ChecksumInputStream;
import org.apache.commons.io.input.ProxyInputStream;

/** The regular files of an open zip or tar archive, in its own order. Links and folders are left out. */
record ArchiveContents(List<Entry> entries, Closeable handle) {
    record Entry(String name, long size, IOSupplier<InputStream> bytes) {}

    static ArchiveContents ofZip(SeekableByteChannel channel) throws IOException {
        ZipFile zip;
        try {
            zip = ZipFile.builder().setSeekableByteChannel(channel).get();
        } catch (IOException e) {
            throw new Unreadable("The zip archive is cut short or damaged: the list of files at its end cannot be read."
                    + " Load it once it is whole.");
        }
        List<Entry> entries = new ArrayList<>();
        zip.getEntries().asIterator().forEachRemaining(entry -> {
            if (!entry.isDirectory() && !entry.isUnixSymlink()) {
                entries.add(new Entry(entry.getName(), entry.getSize(), () -> checked(zip, entry)));
            }
        });
        return new ArchiveContents(entries, zip);
    }

    private static InputStream checked(ZipFile zip, ZipArchiveEntry entry) throws IOException {
        if (entry.getGeneralPurposeBit().usesEncryption()) {
            throw new Unreadable("It is encrypted. Unpack the zip archive with its password first.");
        }
        if (!zip.canReadEntryData(entry)) {
            throw new Unreadable("It is packed with zip method " + entry.getMethod()
                    + ", which cannot be read. Unpack the archive first.");
        }
        return new ProxyInputStream(ChecksumInputStream.builder()
                .setChecksum(new CRC32())
                .setExpectedChecksumValue(entry.getCrc())
                .setInputStream(zip.getInputStream(entry))
                .get()) {
            @Override
            protected void handleIOException(IOException e) throws IOException {
                throw Unreadable.damaged("zip");
            }
        };
    }

    static ArchiveContents ofTar(SeekableByteChannel channel) throws IOException {
        TarFile tar;
        try {
            tar = new TarFile(channel, TarConstants.DEFAULT_BLKSIZE, TarConstants.DEFAULT_RCDSIZE, "UTF-8", false);
        } catch (IOException e) {
            throw new Unreadable("The tar archive is cut short or damaged. Load it once it is whole.");
        }
        List<Entry> entries = new ArrayList<>();
        long end = 0;
        for (TarArchiveEntry entry : tar.getEntries()) {
            if (!entry.isCheckSumOK()) {
                throw Unreadable.damaged("tar");
            }
            end = entry.getDataOffset() + entry.getSize();
            if (entry.isFile() && !entry.isLink() && !entry.isSymbolicLink()) {
                entries.add(new Entry(entry.getName(), entry.getRealSize(), () -> bytesOf(tar, entry)));
            }
        }
        checkEnd(channel, end);
        return new ArchiveContents(entries, tar);
    }

    /** The library takes a whole sparse file for a cut one. */
    private static InputStream bytesOf(TarFile tar, TarArchiveEntry entry) throws IOException {
        if (entry.isSparse()) {
            throw new Unreadable("It is stored as a sparse file, which cannot be read. Unpack the archive first.");
        }
        return tar.getInputStream(entry);
    }

    /** The library ends quietly at a cut between two files, and at the end of the first of two joined archives. */
    private static void checkEnd(SeekableByteChannel channel, long end) throws IOException {
        int block = TarConstants.DEFAULT_RCDSIZE;
        long padded = (end + block - 1) / block * block;
        if (channel.size() < padded + block) {
            throw Unreadable.cut("tar");
        }
        InputStream rest = new BufferedInputStream(Channels.newInputStream(channel.position(padded)));
        for (int next = rest.read(); next >= 0; next = rest.read()) {
            if (next != 0) {
                throw new Unreadable("The tar archive has more data after its last whole file, so it is damaged, or"
                        + " several archives were joined. Unpack it first, with tar --ignore-zeros.");
            }
        }
    }
}
