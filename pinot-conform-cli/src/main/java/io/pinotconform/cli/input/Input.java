package io.pinotconform.cli.input;

import com.google.common.base.Throwables;
import com.google.common.io.CountingInputStream;
import io.pinotconform.cli.failure.Failure;
import io.pinotconform.config.internal.BlockOptions;
import io.pinotconform.engine.ConformPlan;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.jspecify.annotations.Nullable;

/** A file of records, a member of an archive, a pipe, or standard input. */
public final class Input {
    private final @Nullable Path _path;
    private final boolean _regular;
    private final ReadSettings _settings;
    private Archive.@Nullable Member _member;
    private Map<String, String> _partition;
    private Format _format;
    private @Nullable IOException _fault;
    private @Nullable KeptPipe _pipe;

    Input(@Nullable Path path, ReadSettings settings) {
        _path = path;
        _regular = path != null && Files.isRegularFile(path);
        _settings = settings;
        _partition = Partitions.fieldsOf(path == null ? List.of() : Partitions.foldersOf(path));
        _format = Objects.requireNonNullElse(settings.format(), Format.of(String.valueOf(path)));
    }

    private Input(Path archive, Archive.Member member, ReadSettings settings) {
        this(archive, settings);
        _member = member;
        List<String> names = List.of(member.name().split("/", -1));
        List<String> folders = new ArrayList<>(Partitions.foldersOf(archive));
        folders.addAll(names.subList(0, names.size() - 1));
        _partition = Partitions.fieldsOf(folders);
        _format = Objects.requireNonNullElse(settings.format(), Format.of(member.name()));
    }

    /**
     * The members of an archive, or else the file itself. A bad archive gives an input that fails when it is read, so
     * that a load reports and moves it as it does any bad file.
     */
    static List<Input> allIn(Path file, ReadSettings settings) {
        Input whole = new Input(file, settings);
        try {
            List<Archive.Member> members = whole._regular && !whole.isNamedWorkbook() ? Archive.membersOf(file) : null;
            if (members == null) {
                return List.of(whole);
            }
            Set<String> names = members.stream().map(Archive.Member::name).collect(Collectors.toSet());
            // The reader of workbooks refuses other office documents by their kind.
            if (names.contains("[Content_Types].xml") || names.containsAll(Set.of("mimetype", "content.xml"))) {
                whole._format = Format.XLSX;
                return List.of(whole);
            }
            List<Input> inputs = members.stream()
                    .filter(member -> Stream.of(member.name().split("/")).noneMatch(InputFinder::isBookkeeping))
                    .map(member -> new Input(file, member, settings))
                    .toList();
            if (inputs.isEmpty()) {
                throw new Unreadable("The archive holds no files, apart from hidden ones.");
            }
            return inputs;
        } catch (IOException e) {
            whole._fault = e;
            return List.of(whole);
        }
    }

    private boolean isNamedWorkbook() {
        return Format.of(name()) == Format.XLSX;
    }

    /** A file whose name tells its format. */
    public static Input of(Path file) {
        return new Input(file, ReadSettings.DEFAULTS);
    }

    public String name() {
        return _path == null ? "standard input" : _path + memberSuffix();
    }

    /** The name in a manifest, which is the same from any working folder. */
    public String origin() {
        Path file = file();
        return file == null ? name() : file.toAbsolutePath().normalize() + memberSuffix();
    }

    private String memberSuffix() {
        return _member == null ? "" : "!" + _member.name();
    }

    /** The fields that Hive folders give to each record. */
    public Map<String, String> partition() {
        return Collections.unmodifiableMap(_partition);
    }

    /** For a member it is the archive. Null for standard input and pipes, which can be read only once. */
    public @Nullable Path file() {
        return _regular ? _path : null;
    }

    /** The bytes on disk or of a member, or -1 if they are unknown. */
    public long size() {
        if (_member != null) {
            return _member.size();
        }
        Path file = file();
        return file == null ? -1 : file.toFile().length();
    }

    /** The uncompressed bytes. */
    public InputStream content() throws IOException {
        return Unpacked.of(stored()).in();
    }

    /**
     * The plan gives the limits, the paths to drop from a problem's text, the spelling of headers and the types of
     * cells. Without one the limits are the defaults, and the cells of CSV are text.
     */
    public Records open(@Nullable ConformPlan plan) {
        return open(plan, plan == null ? BlockOptions.parse(null) : plan.roles().config());
    }

    /** For a config that has no table yet. The cells of CSV are text. */
    public Records openWithoutTable(BlockOptions config) {
        return open(null, config);
    }

    /** At most this many of the first bytes of a JSON input, as UTF-8. None for another format. */
    public byte[] firstJson(int bytes) {
        try (InputStream in = content()) {
            recognize(in);
            return isJson() ? TextBytes.asUtf8(in, _settings.encoding()).readNBytes(bytes) : new byte[0];
        } catch (IOException e) {
            // Reading the records meets the same fault, and says on which line.
            return new byte[0];
        }
    }

    private Records open(@Nullable ConformPlan plan, BlockOptions config) {
        CountingInputStream counted = null;
        try {
            counted = new CountingInputStream(stored());
            return read(counted, plan, config);
        } catch (IOException | RuntimeException e) {
            IOUtils.closeQuietly(counted);
            throw failure(e);
        }
    }

    private Records read(CountingInputStream counted, @Nullable ConformPlan plan, BlockOptions config)
            throws IOException {
        Unpacked content = Unpacked.of(counted);
        InputStream in = content.in();
        recognize(in);
        Format format = format();
        ReadLimit limit = ReadLimit.of(config);
        RecordSource source = switch (format) {
            case JSON, JSONL -> new JsonSource(TextBytes.asUtf8(in, _settings.encoding()), config);
            case CSV, TSV ->
                new TableSource(
                        new DelimitedRows(
                                TextBytes.asText(in, _settings.encoding()),
                                format,
                                _settings,
                                config.limits().maxRecordBytes()),
                        _settings,
                        limit,
                        new TableColumns(plan));
            case PARQUET -> seeking(content, file -> new ParquetSource(file, limit));
            case AVRO -> seeking(content, file -> new AvroSource(file, limit));
            case XLSX ->
                seeking(
                        content,
                        file -> new TableSource(
                                SheetRows.open(file, _settings, limit), _settings, limit, new TableColumns(plan)));
        };
        if (config.recordsPath() != null && !(source instanceof JsonSource)) {
            source = new SplitSource(source, config);
        }
        if (!_partition.isEmpty()) {
            source = new PartitionSource(source, _partition);
        }
        return new Records(this, source, format.seeks() ? () -> Math.max(size(), 0) : counted::getCount);
    }

    /** Takes the format from the first bytes where they tell it and the user did not, or refuses the file. */
    private void recognize(InputStream content) throws IOException {
        Signature signature = Signature.of(content);
        String refusal = switch (signature) {
            case GZIP, ZSTD, BZIP2, XZ, LZ4 -> "It is compressed twice. Unpack it once first.";
            case ZIP, TAR ->
                signature == Signature.ZIP && _format == Format.XLSX
                        ? null
                        : "It is an archive, which is read only from a file of its own. Save it as one and name that."
                                + " If it is a workbook, add --format xlsx.";
            default -> signature.refusal();
        };
        if (refusal != null) {
            throw new Unreadable(refusal);
        }
        if (signature == Signature.OLD_OFFICE) {
            // The reader of workbooks tells why it cannot be read.
            _format = Format.XLSX;
        }
        if (_settings.format() == null && (signature == Signature.PARQUET || signature == Signature.AVRO)) {
            _format = signature == Signature.PARQUET ? Format.PARQUET : Format.AVRO;
        }
        if (_settings.format() == null && _format == Format.JSON && TableSigns.separatorIn(content) != null) {
            _format = Format.CSV;
        }
    }

    /** For readers that move about in a file. What is not a plain file is first copied to a temporary one. */
    private RecordSource seeking(Unpacked content, IOFunction<Path, RecordSource> reader) throws IOException {
        try (InputStream in = content.in()) {
            Path file = file();
            return file != null && _member == null && !content.wasCompressed()
                    ? reader.apply(file)
                    : InputCopies.read(in, reader);
        }
    }

    /**
     * Lets a pipe be read more than once, by a copy of what has been read, which lasts as long as the process. A file
     * needs none.
     */
    public void keepForRereading() throws IOException {
        if (!_regular && _pipe == null) {
            _pipe = new KeptPipe(stored());
        }
    }

    public boolean isJson() {
        return _format == Format.JSON || _format == Format.JSONL;
    }

    /** Whether it is a text table, whose cells have no types of their own. */
    public boolean hasTextCells() {
        return format() == Format.CSV || format() == Format.TSV;
    }

    /** Says why the input could not be read. */
    public Failure failure(Exception thrown) {
        if (Throwables.getRootCause(thrown) instanceof Unreadable cause) {
            return new Failure(name() + ": " + cause.getMessage(), thrown);
        }
        if (Throwables.getRootCause(thrown) instanceof CharacterCodingException) {
            return new Failure(
                    name() + " is not " + Objects.requireNonNullElse(_settings.encoding(), StandardCharsets.UTF_8)
                            + " text. Name its encoding, as in --encoding windows-1252, or its format with --format.",
                    thrown);
        }
        String why = thrown instanceof BadInput
                ? thrown.getMessage()
                : " is cut short or cannot be read as " + format() + ": " + Failure.reason(thrown);
        return new Failure(name() + why, thrown);
    }

    /** A library unpacks a block whole, whatever its size, so only the heap limits it. */
    Failure outOfMemory(long line, OutOfMemoryError thrown) {
        String held = switch (format()) {
            case PARQUET -> "A Parquet row group";
            case AVRO -> "An Avro block";
            case XLSX -> "A workbook's shared strings";
            default -> throw thrown;
        };
        return new Failure(
                name() + ": out of memory after record " + line + ". " + held + " must fit in the heap of "
                        + (Runtime.getRuntime().maxMemory() >> 20) + " MB. Give Java more, as in JAVA_OPTS=-Xmx8g.",
                thrown);
    }

    private Format format() {
        return _format;
    }

    private InputStream stored() throws IOException {
        if (_fault != null) {
            throw _fault instanceof Unreadable ? _fault : new Unreadable(Failure.reason(_fault));
        }
        if (_member != null) {
            return _member.open();
        }
        if (_pipe != null) {
            return _pipe.fromStart();
        }
        return _path == null ? CloseShieldInputStream.wrap(System.in) : new FileInputStream(_path.toFile());
    }
}
