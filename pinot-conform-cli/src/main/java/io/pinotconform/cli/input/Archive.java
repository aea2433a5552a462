package io.pinotconform.cli.input;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * A zip or tar file. A member is read from the archive, and is never written under its own name. A compressed archive
 * is unpacked to one temporary file, and so that many of them need little disk, only the one last read stays open.
 */
final class Archive {
    record Member(Archive archive, int index, String name, long size) {
        InputStream open() throws IOException {
            return contentsOf(archive).entries().get(index).bytes().get();
        }
    }

    private record Open(Archive archive, ArchiveContents contents) {}

    private static @Nullable Open lastRead;

    private final Path _file;
    private final boolean _isZip;
    private final long _size;
    private final FileTime _modified;

    private Archive(Path file, boolean isZip) throws IOException {
        _file = file;
        _isZip = isZip;
        _size = Files.size(file);
        _modified = Files.getLastModifiedTime(file);
    }

    /** By name. Null if the file is no archive. */
    static @Nullable List<Member> membersOf(Path file) throws IOException {
        Signature signature;
        try (InputStream in = Unpacked.of(Files.newInputStream(file)).in()) {
            signature = Signature.of(in);
        }
        if (signature != Signature.ZIP && signature != Signature.TAR) {
            return null;
        }
        Archive archive = new Archive(file, signature == Signature.ZIP);
        List<Member> members = new ArrayList<>();
        for (ArchiveContents.Entry entry : contentsOf(archive).entries()) {
            members.add(new Member(archive, members.size(), entry.name().replaceFirst("^\\./", ""), entry.size()));
        }
        members.sort(Comparator.comparing(Member::name));
        return members;
    }

    private static synchronized ArchiveContents contentsOf(Archive archive) throws IOException {
        if (Files.size(archive._file) != archive._size
                || !Files.getLastModifiedTime(archive._file).equals(archive._modified)) {
            throw new Unreadable("The archive changed while it was read. Load a copy, or wait until it is done.");
        }
        Open open = lastRead;
        if (open == null || !open.archive().equals(archive)) {
            lastRead = null;
            if (open != null) {
                open.contents().handle().close();
            }
            open = new Open(archive, archive.open());
            lastRead = open;
        }
        return open.contents();
    }

    private ArchiveContents open() throws IOException {
        Unpacked content = Unpacked.of(Files.newInputStream(_file));
        SeekableByteChannel channel;
        try (InputStream in = content.in()) {
            channel =
                    content.wasCompressed() ? InputCopies.read(in, Files::newByteChannel) : Files.newByteChannel(_file);
        }
        try {
            return _isZip ? ArchiveContents.ofZip(channel) : ArchiveContents.ofTar(channel);
        } catch (IOException | RuntimeException e) {
            IOUtils.closeQuietly(channel);
            throw e;
        }
    }
}
