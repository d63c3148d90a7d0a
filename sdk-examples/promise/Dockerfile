# From the repository's root: docker build -f sdk-examples/promise/Dockerfile -t waybill-bucket-pipeline:0.1.0 .
FROM maven:3.9-eclipse-temurin-17 AS build
WORKDIR /src
COPY . .
RUN mvn --batch-mode --quiet --projects sdk-examples --also-make -Dquick -Dmaven.test.skip \
      package dependency:copy-dependencies -DincludeScope=runtime \
 && mkdir /lib-pipeline \
 && cp sdk-examples/target/sdk-examples-*.jar sdk-tfe/target/sdk-tfe-*.jar sdk-tfe/target/dependency/*.jar \
       sdk-examples/target/dependency/slf4j-simple-*.jar /lib-pipeline

FROM eclipse-temurin:17-jre
COPY --from=build /lib-pipeline /app/lib
# Run the pipeline once on a sample, and keep the classes that it loaded: every later start maps them from one file.
COPY sdk-examples/src/main/resources/dev/waybill/examples/founding/request.yaml /kratix/input/object.yaml
RUN KRATIX_WORKFLOW_TYPE=resource KRATIX_WORKFLOW_ACTION=configure \
      java -XX:ArchiveClassesAtExit=/app/pipeline.jsa -XX:+UseSerialGC -cp '/app/lib/*' \
      dev.waybill.examples.founding.BucketPipeline \
 && chmod 644 /app/pipeline.jsa \
 && rm -r /kratix
USER 65534
ENTRYPOINT ["java", "-XX:SharedArchiveFile=/app/pipeline.jsa", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", \
            "-XX:-UsePerfData", "-cp", "/app/lib/*"]
CMD ["dev.waybill.examples.founding.BucketPipeline"]
