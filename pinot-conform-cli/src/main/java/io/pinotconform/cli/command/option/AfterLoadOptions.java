package io.pinotconform.cli.command.option;

import io.pinotconform.cli.load.AfterLoad;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options of a scheduled load: its job file, and what happens once its outcome is final. */
public final class AfterLoadOptions {
    // JobFile has turned it into arguments by now.
    @SuppressWarnings("unused")
    @Option(names = JobFile.OPTION, paramLabel = "FILE", description = "These settings as YAML. Flags override it.")
    private @Nullable Path _job;

    @Option(names = "--move-done", paramLabel = "DIR", description = "Where the inputs go once they are in the table.")
    private @Nullable Path _done;

    @Option(names = "--move-failed", paramLabel = "DIR", description = "Where the inputs go if the load fails.")
    private @Nullable Path _failed;

    @Option(
            names = "--notify",
            paramLabel = "URL",
            converter = WebAddress.class,
            description = "Where report.json is posted when the load ends.")
    private @Nullable URI _notify;

    public AfterLoad settings() {
        return new AfterLoad(_done, _failed, _notify);
    }

    static final class WebAddress implements ITypeConverter<URI> {
        @Override
        public URI convert(String text) {
            try {
                URI address = new URI(text);
                if (address.getHost() != null && text.matches("(?i)https?:.*")) {
                    return address;
                }
            } catch (URISyntaxException e) {
                // Its message would quote the address, which may hold a secret.
            }
            throw new TypeConversionException("write an address that begins with http:// or https://");
        }
    }
}
