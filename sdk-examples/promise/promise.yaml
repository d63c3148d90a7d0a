# Buckets as a service, each made by the Terraform workspace of the team that asked.
# Build the image with the Dockerfile beside this file, and put its name in both pipelines.
apiVersion: platform.kratix.io/v1alpha1
kind: Promise
metadata:
  name: s3
spec:
  api:
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: s3s.example.syntasso.io
    spec:
      group: example.syntasso.io
      scope: Namespaced
      names: {kind: S3, plural: s3s, singular: s3}
      versions:
      - name: v1alpha1
        served: true
        storage: true
        schema:
          openAPIV3Schema:
            type: object
            properties:
              spec:
                type: object
                required: [team]
                properties:
                  team:
                    type: string
                    description: The team that owns the bucket.
                    enum: [mobile, backend, frontend]
                    # Kratix never moves a placed request, so a new team's files would go to the old team's workspace.
                    x-kubernetes-validations:
                    - {rule: self == oldSelf, message: a bucket cannot change team}
                  bucketName:
                    type: string
                    description: The bucket's name; <namespace>.<name> by default.
                  tags:
                    type: object
                    additionalProperties: {type: string}
  workflows:
    resource:
      configure:
      - apiVersion: platform.kratix.io/v1alpha1
        kind: Pipeline
        metadata:
          name: configure
        spec:
          containers:
          - name: terraform
            image: waybill-bucket-pipeline:0.1.0
            args: [dev.waybill.examples.founding.BucketPipeline]
      - apiVersion: platform.kratix.io/v1alpha1
        kind: Pipeline
        metadata:
          name: outputs
        spec:
          rbac:
            permissions:
            - apiGroups: [platform.kratix.io]
              resources: [workplacements]
              verbs: [list]
            - apiGroups: [platform.kratix.io]
              resources: [destinations]
              verbs: [get]
              resourceNamespace: "*"
            # The Secrets that the Destinations' kratix.io/tf-credentials annotations name.
            - apiGroups: [""]
              resources: [secrets]
              resourceNames: [mobile-workspace, backend-workspace, frontend-workspace]
              verbs: [get]
              resourceNamespace: kratix-platform-system
          containers:
          - name: outputs
            image: waybill-bucket-pipeline:0.1.0
            args: [dev.waybill.examples.founding.OutputsPipeline]
